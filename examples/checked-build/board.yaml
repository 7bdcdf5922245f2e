name: Count the loaves
nodes:
  - id: counter
    at: [0, 0]
    phase: build
    task: >-
      stock.json holds {"rye": 4, "spelt": 2}.
      stock.py defines left(stock), which returns the sum of a dict's values.
      report.py loads stock.json, imports left from stock, and prints the result alone.
    artifacts: [stock.json, stock.py, report.py]
    check: said=$(python report.py) && echo "Expected 6, and got $said" && test "$said" = 6
