version: "3.1"
nlu:
- intent: faq/hours
  examples: |
    - what are your opening hours
    - when does the branch open
    - are your offices open on Saturday
    - what time do you close
    - when can I visit a branch
