options: [Apache Kafka, RabbitMQ, Amazon SQS]
cases:
  - {chosen: Apache Kafka, topic: order, task: Design how we keep each customer's events in order.}
  - {chosen: RabbitMQ, topic: retry, task: Design retries and the handling of messages that keep failing.}
  - {chosen: Amazon SQS, topic: cost, task: Estimate the monthly cost of running the queue.}
text: |
  Notes from the messaging spike

  Billing breaks if a refund is processed before its payment, so events for one customer must stay in sequence. {; order}

  About one message in two thousand fails because the tax service times out, and nearly all succeed on a second attempt. {; retry}

  We send 40 million messages a month, and the budget for this is 600 euros. {; cost}

  The spike ran for two weeks in March, with three people on it part time. {; other}

  Kafka keeps order within a partition, so keying by customer id is all that we need. {Apache Kafka; order}

  It has no built-in retry. People chain retry topics with growing delays, and write the consumer logic themselves. {Apache Kafka; retry}

  A managed Kafka cluster of three brokers came to about 540 euros a month. {Apache Kafka; cost}

  Its Java client is excellent, and the Python one is a wrapper around a C library. {Apache Kafka; other}

  RabbitMQ only preserves order with a single active consumer per queue, or with the consistent hash exchange. {RabbitMQ; order}

  Rabbit has dead letter exchanges, and quorum queues count deliveries, so a poison message is parked after a set limit. {RabbitMQ; retry}

  A small hosted RabbitMQ plan is 99 euros a month. {RabbitMQ; cost}

  Its management page is the friendliest of the lot. {RabbitMQ; other}

  SQS FIFO queues order messages by group id, at up to 300 sends a second without batching. {Amazon SQS; order}

  With SQS a failed message reappears after the visibility timeout, and a redrive policy moves it aside after five receives. {Amazon SQS; retry}

  SQS charges per request: our volume would be roughly 60 euros. {Amazon SQS; cost}

  It cannot be run on a laptop, so local development needs an emulator. {Amazon SQS; other}

  Under a consumer restart Kafka never reordered anything, while RabbitMQ did so in 3 of 50 trials. {Apache Kafka, RabbitMQ; order}

  Delayed retries took twenty lines with RabbitMQ and about three hundred with Kafka. {Apache Kafka, RabbitMQ; retry}

  At ten times our volume SQS would cost as much as Kafka. {Apache Kafka, Amazon SQS; cost}

  The on-call rota changes in June, when the platform team splits in two. {; other}

  Someone should tidy the architecture diagrams, which still show the old monolith. {; other}

  The slides from the review are on the shared drive, in the spikes folder. {; other}
