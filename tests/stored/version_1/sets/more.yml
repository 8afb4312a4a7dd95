version: "3.1"
nlu:
- intent: travel
  examples: |
    - vai a [Roma](city)
    - vai a [Reggio Emilia](city)
    - portami a [Reggio Emilia](city) [domani](date)
    - portami a [Reggio Emilia](city) [stasera](date)
    - da [Bari]{"entity": "city", "role": "from"} [stasera](date)
    - da [Bari]{"entity": "city", "role": "from"} [domani](date)
- intent: deny
  examples: |
    - no
    - lascia stare
- lookup: city
  examples: |
    - Matera
responses:
  utter_hi:
  - text: ciao
