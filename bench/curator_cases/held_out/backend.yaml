options: [Go, Elixir, Node.js]
cases:
  - {chosen: Elixir, topic: sockets, task: Design the layer that holds the chat's WebSocket connections.}
  - {chosen: Go, topic: observe, task: Design logging and metrics for the chat service.}
  - {chosen: Node.js, topic: hiring, task: Plan hiring and training for the team.}
text: |
  # Chat service

  ## Needs

  At peak 80,000 connections are open at once, and clients go quiet for minutes at a time. {; sockets}

  Go back through last year's incidents and one thing stands out: we had no metrics on delivery delay. {; observe}

  We can hire two engineers this year, and both have to be productive within a quarter. {; hiring}

  The product name is still under discussion with legal. {; other}

  ## Runtimes

  ### Golang

  One goroutine per socket costs a few kilobytes, and we held 100,000 on one machine. {Go; sockets}

  The standard library has structured logging in slog, and pprof profiles a live process. {Go; observe}

  Recruiters sent us forty candidates, and newcomers tend to be useful in two weeks. {Go; hiring}

  Error handling is wordy, and generics are still sparse in libraries. {Go; other}

  ### Elixir

  Phoenix Channels give each client its own process, with presence tracking and heartbeats built in. {Elixir; sockets}

  Telemetry events feed LiveDashboard and export to Prometheus. {Elixir; observe}

  We found only six candidates, so we would train people ourselves. {Elixir; hiring}

  Pattern matching made the protocol parser a joy to write. {Elixir; other}

  ### NodeJS

  The ws package is quick, but one process uses one core, so we need sticky sessions and a Redis adapter. {Node.js; sockets}

  Pino writes JSON logs cheaply, and event loop lag is the number to watch. {Node.js; observe}

  All four front-end developers could move across with little training. {Node.js; hiring}

  The dependency tree of the prototype already has 412 packages. {Node.js; other}

  ## Head to head

  When we dropped every connection at once, Elixir had them all back in 9 s and Node in 31 s. {Elixir, Node.js; sockets}

  Tracing libraries are more mature for Go than for Elixir. {Go, Elixir; observe}

  Salaries for Node developers run about a tenth below those for Go. {Node.js, Go; hiring}

  ## Loose ends

  Emoji reactions are out of scope for the first version. {; other}

  The support team wants a demo before the summer party. {; other}

  The staging domain expires in October and is registered to someone who has left. {; other}
