version: "3.1"
intents: [greet, check_balance, transfer_money, inform, affirm, search_transactions, faq, out_of_scope]
entities: [PERSON, amount-of-money, number, time, vendor_name, account_type, credit_card]
slots:
  person: {type: any, mappings: [{type: from_entity, entity: PERSON}]}
  amount: {type: any, mappings: [{type: from_entity, entity: amount-of-money}]}
  number: {type: any, mappings: [{type: from_entity, entity: number}]}
  time: {type: any, mappings: [{type: from_entity, entity: time}]}
  vendor: {type: any, mappings: [{type: from_entity, entity: vendor_name}]}
forms:
  transfer: {required_slots: [person, amount]}
responses:
  utter_greet: [text: Hello!]
  utter_balance: [text: You have 100.]
  utter_ask_person: [text: "To whom?"]
  utter_ask_amount: [text: "How much?"]
  utter_confirm: [text: "Send {amount} to {person}?"]
  utter_sent: [text: "Sent {number} times."]
  utter_search: [text: "Nothing at {vendor} since {time}."]
  utter_faq/hours: [text: At nine.]
  utter_default: [text: "Sorry?"]
