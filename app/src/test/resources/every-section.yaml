state: ./state
listen: 127.0.0.1:8484

sources:
  shop:
    dsn: postgres://reader:${PW}@127.0.0.1:5432/shop
    write_dsn: postgres://writer:${PW}@127.0.0.1:5432/shop
    auto_tag: true
    tables:
      customers:
        description: One row per customer
        columns:
          full_name:  {tags: [PII.Direct]}
          email:      {tags: [PII.Direct]}
          birth_date: {tags: [PII.Sensitive]}
      orders:
        entity: customer_id
        partition_by: created_at
        columns:
          customer_note: {tags: [PII.Indirect], untrusted: true}
      payments:
        sensitivity: 0.9

users:
  u-support: {roles: [support]}
  u-dpo:     {roles: [dpo]}

roles:
  support:
    tools: [list_tables, describe_table, query_rows, aggregate, execute_sql, propose_write, get_ticket]
    tables: [customers, orders]
    tag_rules: {PII.Direct: allow}
    row_filters:
      - {table: customers, column: country, op: in, values: [BE, FR]}
    writes: {orders: [update]}
    max_rows: 200
  dpo:
    tools: ["*"]
    tables: ["*"]
    tag_rules: {"*": allow}
    approves: ["*"]
    console: [audit, keys, policy]

agents:
  support-agent:
    tools: [list_tables, describe_table, query_rows, execute_sql]
    tables: [customers, orders]
    tag_rules: {PII.Direct: "mask:partial"}
    row_filters:
      - {table: orders, column: created_at, op: within_last_days, value: 90}
    max_rows: 20
    purposes:
      billing: {tag_rules: {PII.Direct: "mask:hash"}}
  analytics-agent:
    tools: [list_tables, describe_table, aggregate, execute_sql, verify_answer]
    tables: ["*"]
    tag_rules: {PII.Direct: "mask:hash"}
    min_group_size: 5

limits:
  timeout: 4.5s
  memory: 512MiB
  max_rows: 500
  max_result_bytes: 64KiB
  max_complexity: 12
  missing_limit: add
  cross_join: refuse
  null_guard: rewrite
  budget: {calls: 1000, rows: 50000, refusals: 100, per: 1h}

risk:
  threshold: 0.30
  ticket_ttl: 24h
  weights: {blast_radius: 0.40, table_floor: 0.25, novelty: 0.20, disagreement: 0.15}
