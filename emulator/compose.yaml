# Microsoft's Service Bus emulator, for running the integration tests against it.
# See docs/contributing.md. This file has not been run.
name: holdfast-emulator

x-database-access: &database-access
  ACCEPT_EULA: ${ACCEPT_EULA:?Set ACCEPT_EULA=Y to accept the licences of the emulator and SQL Server}
  # The database has no published port, and holds only test messages.
  MSSQL_SA_PASSWORD: ${SQL_PASSWORD:-Only-for-tests-1}

services:
  service-bus:
    image: mcr.microsoft.com/azure-messaging/servicebus-emulator:latest
    depends_on: [database]
    environment:
      <<: *database-access
      SQL_SERVER: database
    ports:
      - 127.0.0.1:5672:5672 # AMQP
      - 127.0.0.1:5300:5300 # administration and /health
    volumes:
      - ./config.json:/ServiceBus_Emulator/ConfigFiles/Config.json:ro

  database:
    image: mcr.microsoft.com/mssql/server:2022-latest
    environment: *database-access
