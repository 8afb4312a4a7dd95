version: "3.1"
nlu:
- intent: travel
  examples: |
    - vai a [Roma](city)
    - portami a [Reggio Emilia](city) [domani](date)
    - da [Bari]{"entity": "city", "role": "from"} [stasera](date)
- intent: deny
  examples: |
    - no
    - lascia stare
- synonym: Roma
  examples: |
    - la capitale
- lookup: city
  examples: |
    - Matera
responses:
  utter_hi:
  - text: ciao
