options: [Monorepo, Polyrepo]
cases:
  - {chosen: Monorepo, topic: ci, task: Design continuous integration so that builds stay fast.}
  - {chosen: Polyrepo, topic: version, task: Design versioning and releases of the shared libraries.}
  - {chosen: Monorepo, topic: owners, task: Define code ownership and review rules.}
text: |
  # How to lay out our code

  ## Today

  A CI build takes 35 minutes, and people have stopped waiting for it. {; ci}

  Eleven shared libraries are copied between projects by hand, at unknown versions. {; version}

  Changes to the payment code must be reviewed by someone from that team. {; owners}

  The company has grown from 12 to 45 engineers in two years. {; other}

  ## With a monorepo

  A tool such as Bazel or Nx builds only what a change affects, and caches the rest remotely. {Monorepo; ci}

  Everything is at head, so libraries need no version numbers. {Monorepo; version}

  One CODEOWNERS file maps each folder to a team. {Monorepo; owners}

  Searching all the code at once is a quiet pleasure. {Monorepo; other}

  A clone would be about 3 GB, mostly old design files. {Monorepo; other}

  ## With poly-repos

  Each pipeline is small, but nothing tests the services together. {Polyrepo; ci}

  Libraries are published to a registry under semantic versions, and Renovate opens the upgrade requests. {Polyrepo; version}

  Each team owns its repositories and sets its own branch protection. {Polyrepo; owners}

  Open-sourcing one component later would be easy. {Polyrepo; other}

  Newcomers find it hard to learn which project does what. {Polyrepo; other}

  ## What others report

  One firm's median build fell from 20 to 6 minutes after it left a polyrepo for a monorepo. {Monorepo, Polyrepo; ci}

  A breaking library change is one commit in a mono-repo, and weeks of releases in a polyrepo. {Monorepo, Polyrepo; version}

  ## Unrelated

  The laptop refresh starts with the oldest machines in March. {; other}

  The reading group has picked a book on typography. {; other}

  Desks on the third floor are being rearranged over the long weekend. {; other}

  The coffee machine now takes contactless cards, and no longer takes coins. {; other}
