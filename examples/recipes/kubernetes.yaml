apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
spec:
  replicas: 3
  selector:
    matchLabels: { app: orders }
  template:
    metadata:
      labels: { app: orders, azure.workload.identity/use: 'true' }
    spec:
      serviceAccountName: orders
      terminationGracePeriodSeconds: 45
      containers:
        - name: worker
          image: registry.example/orders:1.0.0
          command: [node, worker.js]
          env:
            - { name: ServiceBus__fullyQualifiedNamespace, value: shop.servicebus.windows.net }
            - { name: WAREHOUSE_URL, value: 'http://warehouse/reservations' }
          startupProbe:
            httpGet: { port: 8080 }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { port: 8080 }
            periodSeconds: 30
            failureThreshold: 10
