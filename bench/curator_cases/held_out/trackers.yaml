options: [Linear, Jira, Notion]
cases:
  - {chosen: Linear, topic: import, task: Plan the migration of our existing tickets.}
  - {chosen: Jira, topic: access, task: Design permissions for clients and contractors.}
  - {chosen: Notion, topic: report, task: Design the weekly progress report for management.}
text: |
  # Choosing a tracker

  ## Background

  We have 6,200 tickets in Redmine, and the migration must keep their comments and attachments. {; import}

  Clients should see only their own project. The notion of a guest who can comment but not edit matters to them. {; access}

  Progress is rarely linear, so management wants a weekly chart of scope as well as of finished work. {; report}

  The current server is eight years old and sits under a desk. {; other}

  ## Candidates

  **Linear**

  - The importer reads CSV, but attachments have to be uploaded again through the API. {Linear; import}
  - Guest accounts are limited to the teams that they are invited to. {Linear; access}
  - Project updates can be posted to Slack each week, with a burn-up graph. {Linear; report}
  - Keyboard shortcuts cover everything, and the app is very fast. {Linear; other}

  **JIRA**

  - A Redmine importer exists, and it brought over comments and history in our trial. {Jira; import}
  - Permission schemes and issue security levels can express any rule, at the price of an afternoon's setup. {Jira; access}
  - Dashboards can be mailed on a schedule, and include velocity and burndown reports. {Jira; report}
  - Pages take two or three seconds to load on our office line. {Jira; other}

  **Notion**

  - CSV import flattens comments into one text column. {Notion; import}
  - Sharing is by page, so a client with a link to a database sees every row. {Notion; access}
  - Charts can be embedded in a status page, and roll-ups count finished tasks by week. {Notion; report}
  - The marketing team already keeps its wiki there. {Notion; other}

  ## Trial results

  Importing 500 sample tickets took 4 minutes in Linear and 25 in Jira. {Linear, Jira; import}

  Jira bills each contractor as a full seat, while Notion lets in 100 guests free. {Jira, Notion; access}

  The directors found the Notion report easier to read than the one from Linear. {Notion, Linear; report}

  ## Other business

  The printer lease ends in May, and nobody has used the printer since autumn. {; other}

  We still owe the design team feedback on the new icons. {; other}

  Holiday requests for August should be in by the end of the month. {; other}
