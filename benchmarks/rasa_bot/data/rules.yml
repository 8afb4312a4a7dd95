version: "3.1"
rules:
- {rule: greet, steps: [intent: greet, action: utter_greet]}
- {rule: balance, steps: [intent: check_balance, action: utter_balance]}
- {rule: search, steps: [intent: search_transactions, action: utter_search]}
- {rule: send, steps: [intent: affirm, action: utter_sent]}
- {rule: faq, steps: [intent: faq, action: utter_faq]}
- {rule: fallback, steps: [intent: nlu_fallback, action: utter_default]}
- {rule: off topic, steps: [intent: out_of_scope, action: utter_default]}
- {rule: transfer, steps: [intent: transfer_money, action: transfer, active_loop: transfer]}
- rule: confirm
  condition: [active_loop: transfer]
  steps: [action: transfer, active_loop: null, action: utter_confirm]
