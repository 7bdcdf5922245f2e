"""What the tests and the benchmarks share: stacks, players, fake engines and a browser."""
