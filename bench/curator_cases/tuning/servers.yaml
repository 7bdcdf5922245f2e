options: [Express, Spring, Django]
cases:
  - {chosen: Django, topic: login, task: Design authentication for students and staff.}
  - {chosen: Express, topic: jobs, task: Design background jobs that send reminder emails.}
  - {chosen: Spring, topic: api, task: Design the public API and its documentation.}
text: |
  # Library system

  Students sign in with the university's single sign-on, and staff need express permission to see loan histories. {; login}

  In the spring term we send 9,000 reminder emails a night. {; jobs}

  Three departments want an API for the catalogue, and will not use it without good documentation. {; api}

  The library holds 400,000 volumes on four floors. {; other}

  # ExpressJS

  ## Authentication

  Passport has a SAML strategy, and sessions go in Redis. {Express; login}

  ## Background work

  BullMQ runs scheduled jobs in a separate process. {Express; jobs}

  ## API

  OpenAPI files are written by hand, and drift from the code. {Express; api}

  ## History

  Version 5 took ten years to arrive. {Express; other}

  # Spring Boot

  ## Authentication

  The security module speaks SAML and OIDC, with roles checked on each method. {Spring; login}

  ## Background work

  Quartz stores its schedule in the database, and survives restarts. {Spring; jobs}

  ## API

  springdoc generates an OpenAPI page from the controllers. {Spring; api}

  ## History

  It began in 2003 as a reaction to heavier Java standards. {Spring; other}

  # Django

  ## Authentication

  Users, groups and permissions are built in, and allauth adds SAML. {Django; login}

  ## Background work

  Celery with its beat scheduler is the usual choice. {Django; jobs}

  ## API

  REST framework gives a browsable API and a schema. {Django; api}

  ## History

  It was written at a newspaper in Kansas. {Django; other}

  # Prototypes

  Getting login to work took a day in Django and a week in Express.js. {Django, Express; login}

  Express sent the nightly batch in 4 minutes, and Django in 7. {Express, Django; jobs}

  # Building news

  The reading room closes for rewiring in July. {; other}

  A donor has left us a collection of railway maps. {; other}

  The bicycle racks are moving to the north side. {; other}
