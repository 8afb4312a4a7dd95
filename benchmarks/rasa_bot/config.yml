recipe: default.v1
assistant_id: bank
language: en
pipeline:
- {name: DucklingEntityExtractor, dimensions: [amount-of-money, time], timezone: Europe/London}
policies:
- name: RulePolicy
