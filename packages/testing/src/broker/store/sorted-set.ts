interface Node<Item> {
  readonly item: Item;
  readonly priority: number;
  left: Tree<Item>;
  right: Tree<Item>;
}

type Tree<Item> = Node<Item> | undefined;

/** Every item of `low` must sort before every item of `high`. */
function join<Item>(low: Tree<Item>, high: Tree<Item>): Tree<Item> {
  if (!low || !high) return low ?? high;
  if (low.priority > high.priority) {
    low.right = join(low.right, high);
    return low;
  }
  high.left = join(low, high.left);
  return high;
}

/** Items in order, with every operation in O(log n): a treap. No two items may compare equal. */
export class SortedSet<Item> {
  size = 0;
  private root: Tree<Item>;
  // Priorities have a generator of their own: tests often pin Math.random to a constant.
  private seed = 1;

  constructor(private readonly compare: (a: Item, b: Item) => number) {}

  add(item: Item): void {
    this.seed = (this.seed * 48_271) % 0x7fff_ffff;
    const node = { item, priority: this.seed >>> 1, left: undefined, right: undefined };
    this.root = this.insert(this.root, node);
    this.size++;
  }

  delete(item: Item): void {
    this.root = this.remove(this.root, item);
  }

  first(): Item | undefined {
    let node = this.root;
    while (node?.left) node = node.left;
    return node?.item;
  }

  /** Up to `limit` items in order, from the first for which `reached` holds. */
  slice(reached: (item: Item) => boolean = () => true, limit = Infinity): Item[] {
    const items: Item[] = [];
    const visit = (node: Tree<Item>): void => {
      if (!node || items.length >= limit) return;
      if (reached(node.item)) {
        visit(node.left);
        if (items.length < limit) items.push(node.item);
      }
      visit(node.right);
    };
    visit(this.root);
    return items;
  }

  private insert(tree: Tree<Item>, node: Node<Item>): Node<Item> {
    if (!tree) return node;
    if (this.compare(node.item, tree.item) < 0) {
      const left = (tree.left = this.insert(tree.left, node));
      if (left.priority <= tree.priority) return tree;
      tree.left = left.right;
      left.right = tree;
      return left;
    }
    const right = (tree.right = this.insert(tree.right, node));
    if (right.priority <= tree.priority) return tree;
    tree.right = right.left;
    right.left = tree;
    return right;
  }

  private remove(tree: Tree<Item>, item: Item): Tree<Item> {
    if (!tree) return undefined;
    if (tree.item === item) {
      this.size--;
      return join(tree.left, tree.right);
    }
    if (this.compare(item, tree.item) < 0) tree.left = this.remove(tree.left, item);
    else tree.right = this.remove(tree.right, item);
    return tree;
  }
}
