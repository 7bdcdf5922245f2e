options: [Render, Fly.io, Kubernetes]
cases:
  - {chosen: Fly.io, topic: deploy, task: Design the deployment pipeline with rollbacks.}
  - {chosen: Render, topic: secrets, task: Plan how secrets and credentials are managed.}
  - {chosen: Kubernetes, topic: scale, task: Design scaling for the ticket sale peaks.}
text: |
  # Hosting

  ## Constraints

  We deploy ten times a day, and a bad release should be undone in under a minute. {; deploy}

  The auditors require that API keys are rotated quarterly and never render in logs. {; secrets}

  When tickets go on sale, traffic rises fiftyfold for about ten minutes. {; scale}

  Our present host is closing its Dublin site next year. {; other}

  ## Render

  Each push to main deploys, and the dashboard has a button to roll back. {Render; deploy}

  Environment groups share variables between services, and secret files are mounted at run time. {Render; secrets}

  Autoscaling follows CPU, and new instances take about two minutes. {Render; scale}

  Support answered our question within a day. {Render; other}

  ## Fly

  flyctl has blue-green and canary strategies, and going back means releasing the earlier image. {Fly.io; deploy}

  Setting a secret restarts the machines, and values cannot be read back. {Fly.io; secrets}

  Stopped machines wake in under a second when requests queue up. {Fly.io; scale}

  Their blog is entertaining and unusually frank about outages. {Fly.io; other}

  ## Kubernetes (k8s)

  Argo CD syncs from git, so a rollback is a revert. {Kubernetes; deploy}

  Secrets are only base64 unless encryption at rest is turned on. {Kubernetes; secrets}

  The horizontal pod autoscaler reacts in seconds, but adding a node takes minutes. {Kubernetes; scale}

  The certification course costs 400 dollars a head. {Kubernetes; other}

  ## Findings

  A full deploy took 50 s on Fly.io and four minutes on Render. {Fly.io, Render; deploy}

  Rotating a credential is one click on Render, but needs an operator on k8s. {Render, Kubernetes; secrets}

  With k8s we could add capacity on a schedule before each sale. {Kubernetes; scale}

  ## Elsewhere

  The box office would like a new card reader. {; other}

  The festival line-up is announced in April, under embargo until then. {; other}

  Volunteers get a T-shirt and two day passes. {; other}
