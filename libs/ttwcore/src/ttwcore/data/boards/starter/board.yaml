# A board is a graph of tasks. Check it with `ttw board check board.yaml`, then work it with
# `ttw board run board.yaml`. After an edit, only the nodes that it affects run again.
name: pick-a-framework
nodes:
  - id: survey
    at: [0, 0]                 # its hex; no two nodes share one
    phase: research
    task: Survey UI frameworks for our shop.
    sources: [notes.md]        # files, folders or globs such as docs/**/*.md

  - id: choose
    at: [1, 0]
    phase: define              # a unit advises, and you decide
    task: Choose one framework.
    options: [React, Vue, Svelte]
    context: [{from: survey, method: full}]

  - id: design
    at: [2, 0]
    phase: design
    task: Design state handling for the basket.
    requires: [choose]
    # The curator leaves out what is only about the options that you rejected.
    context: [{from: survey, method: curated, allow_full: true}]

  - id: store
    at: [3, 0]
    phase: build
    task: Write the basket store.
    artifact: src/store.js     # written under --out
    context: [{from: design, method: full}]
