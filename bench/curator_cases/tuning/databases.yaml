options: [PostgreSQL, MongoDB, SQLite]
cases:
  - {chosen: PostgreSQL, topic: search, task: Design full-text search over the recipes.}
  - {chosen: SQLite, topic: backup, task: Plan backups and recovery.}
  - {chosen: MongoDB, topic: schema, task: Design the schema and how it changes over time.}
text: |
  # Storage for the recipe site

  Visitors search by ingredient, and they misspell a lot. {; search}

  We can afford to lose five minutes of data at most, and must be able to restore within the hour. {; backup}

  Editors add new fields to recipes nearly every month. {; schema}

  The site earns its money from a newsletter sponsor. {; other}

  | Store | Search | 
  |---|---|
  | Postgres | tsvector columns with a GIN index, and pg_trgm for typos {PostgreSQL; search} |
  | Mongo | basic text indexes; fuzzy matching only in the hosted product {MongoDB; search} |
  | SQLite | the FTS5 module, with BM25 ranking {SQLite; search} |

  ## Backups

  postgres archives its write-ahead log, which allows recovery to any second. {PostgreSQL; backup}

  Mongo has mongodump, but a consistent snapshot needs the oplog too. {MongoDB; backup}

  Litestream copies each SQLite change to object storage within a second. {SQLite; backup}

  Restoring 2 GB took 40 s with SQLite and six minutes with Postgres. {SQLite, PostgreSQL; backup}

  ## Changing the data model

  PostgreSQL runs migrations inside a transaction, and JSONB takes the odd fields. {PostgreSQL; schema}

  MongoDB documents can differ from each other, and a validator can tighten the rules later. {MongoDB; schema}

  A version field on each document lets it be upgraded when next read. {MongoDB; schema}

  sqlite3 cannot alter a column, so the table has to be rebuilt. {SQLite; schema}

  ## Community

  Postgres has a yearly release and a famously polite mailing list. {PostgreSQL; other}

  MongoDB changed its licence in 2018, which some distributions disliked. {MongoDB; other}

  SQLite is in the public domain and accepts no outside patches. {SQLite; other}

  ## Editorial

  The autumn series will be about preserving and pickling. {; other}

  Two freelance writers have asked for a higher rate. {; other}

  Reader photographs need a signed release before we use them. {; other}

  The test kitchen's oven is being repaired on Monday. {; other}
