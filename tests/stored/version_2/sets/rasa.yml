version: "3.1"
nlu:
- intent: travel
  examples: |
    - vai a [Roma](city)
    - portami a [Reggio Emilia](city) [domani](date)
    - da [Bari]{"entity": "city", "role": "from"} [stasera](date)
- intent: travel
  examples:
  - text: |
      vai a [Reggio Emilia](city)
    metadata: {nluaug: "slot_sub: vai a Roma"}
  - text: |
      vai a [Matera](city)
    metadata: {nluaug: "slot_sub: vai a Roma"}
  - text: |
      portami a [Reggio Emilia](city) [stasera](date)
    metadata: {nluaug: "slot_sub: portami a Reggio Emilia domani"}
  - text: |
      portami a [Roma](city) [domani](date)
    metadata: {nluaug: "slot_sub: portami a Reggio Emilia domani"}
  - text: |
      da [Bari]{"entity": "city", "role": "from"} [domani](date)
    metadata: {nluaug: "slot_sub: da Bari stasera"}
  - text: |
      da [Matera]{"entity": "city", "role": "from"} [stasera](date)
    metadata: {nluaug: "slot_sub: da Bari stasera"}
  - text: |
      wrusrb vai a [Roma](city)
    metadata: {nluaug: "generate: writer:68a4edf5bbf2"}
- intent: deny
  examples: |
    - no
    - lascia stare
- intent: deny
  examples:
  - text: |
      hwwavu lascia stare
    metadata: {nluaug: "generate: writer:26d95e7721ff"}
- synonym: Roma
  examples: |
    - la capitale
- lookup: city
  examples: |
    - Matera
responses:
  utter_hi:
  - text: ciao
# The lines below keep each example's id, language and corpus for nluaug-hf.
# nluaug: {"id": "d2104c46a564", "corpus": "nlu", "language": "it", "words": "91d832085d", "content": "349eda3de2", "at": 0}
# nluaug: {"id": "02f6b1f7d82f", "corpus": "nlu", "language": "it", "words": "2a61032681", "content": "a6132fa674", "at": 3}
# nluaug: {"id": "55525510d57c", "corpus": "nlu", "language": "it", "words": "3fdc12ec72", "content": "cf41edecec", "at": 6}
# nluaug: {"id": "d2104c46a564#1", "corpus": "nlu", "language": "it", "source_id": "d2104c46a564", "words": "34cec22ebe", "content": "db572742ea", "at": 1}
# nluaug: {"id": "d2104c46a564#2", "corpus": "nlu", "language": "it", "source_id": "d2104c46a564", "words": "3a9b0d4a38", "content": "2139913676", "at": 2}
# nluaug: {"id": "02f6b1f7d82f#1", "corpus": "nlu", "language": "it", "source_id": "02f6b1f7d82f", "words": "8204339bc7", "content": "ecc43e2c16", "at": 4}
# nluaug: {"id": "02f6b1f7d82f#2", "corpus": "nlu", "language": "it", "source_id": "02f6b1f7d82f", "words": "0f5ebc05fd", "content": "cec61eee36", "at": 5}
# nluaug: {"id": "55525510d57c#1", "corpus": "nlu", "language": "it", "source_id": "55525510d57c", "words": "70e112f89f", "content": "57351446eb", "at": 7}
# nluaug: {"id": "55525510d57c#2", "corpus": "nlu", "language": "it", "source_id": "55525510d57c", "words": "670f656eb8", "content": "1f712b658e", "at": 8}
# nluaug: {"corpus": "nlu", "language": "it", "source_id": "writer:68a4edf5bbf2", "words": "81e3305a9e", "content": "fdc8d74b22", "at": 12}
# nluaug: {"id": "67e3d6e2ec82", "corpus": "nlu", "language": "it", "words": "0fe736fa82", "content": "5b849cf240", "at": 9}
# nluaug: {"id": "3de5a343acc3", "corpus": "nlu", "language": "it", "words": "83fe0430a0", "content": "5fdc0be63b", "at": 10}
# nluaug: {"corpus": "nlu", "language": "it", "source_id": "writer:26d95e7721ff", "words": "c0d717c06b", "content": "58578a4548", "at": 11}
