# What `nluaug generate` got from a large language model in the tutorial.
version: "3.1"
nlu:
- intent: out_of_scope
  examples:
  - text: |
      two tickets for the theatre tomorrow please
    metadata: {nluaug: "generate: NAME:f9c855e0c21a:0574568b7987"}
  - text: |
      why is this train so dirty
    metadata: {nluaug: "generate: NAME:b20348acdd1a:16f3912131b3"}
  - text: |
      book me a hotel in Cardiff for Friday
    metadata: {nluaug: "generate: NAME:5cfdf52c06b6:24ca930bbf04"}
  - text: |
      cancel my dentist appointment on Wednesday
    metadata: {nluaug: "generate: NAME:203235ac624d:733cd47be3c9"}
  - text: |
      I forgot my account password
    metadata: {nluaug: "generate: NAME:0c0ac09f367d:e202f47e1b60"}
  - text: |
      will it rain in Newcastle today
    metadata: {nluaug: "generate: NAME:17d0d694ade5:3a35537b854f"}
  - text: |
      who won the football last night
    metadata: {nluaug: "generate: NAME:3bb0ea04fb1f:6a8f6a169ffc"}
  - text: |
      the ticket inspector was really rude
    metadata: {nluaug: "generate: NAME:7ba5dea84250:26e0279530f2"}
  - text: |
      set an alarm for six
    metadata: {nluaug: "generate: NAME:62dcb91837e9:88d30c2c410f"}
  - text: |
      I've lost my login details
    metadata: {nluaug: "generate: NAME:1e0f370ca7d6:7f3d74b137d7"}
  - text: |
      can I take my bike on the train to York
    metadata: {nluaug: "generate: NAME:08084578f7d9:6500b8f90c07"}
  - text: |
      no not that one
    metadata: {nluaug: "generate: NAME:d3bab6d3604c:c90a15e67017"}
  - text: |
      does first class come with a meal
    metadata: {nluaug: "generate: NAME:367d61b79a18:9cb94380b701"}
  - text: |
      where can I charge my phone
    metadata: {nluaug: "generate: NAME:95e8c4f95940:e84afe1f9ba6"}
  - text: |
      I want to leave good feedback for the guard
    metadata: {nluaug: "generate: NAME:2afcec5e2e14:84eacf80b8c4"}
  - text: |
      how much is parking at St Albans
    metadata: {nluaug: "generate: NAME:e6bafa3dc65d:9cb94380b701"}
  - text: |
      play some music
    metadata: {nluaug: "generate: NAME:91a9da3a01c3:97aecc82527d"}
  - text: |
      sorry wrong chat
    metadata: {nluaug: "generate: NAME:61c72bbba848:505a5f9daa98"}
  - text: |
      can I drink alcohol on the train
    metadata: {nluaug: "generate: NAME:64e91410ab96:a9b8a2162021"}
  - text: |
      how many loyalty points have I got
    metadata: {nluaug: "generate: NAME:ce52852cb879:c58521492bc9"}
  - text: |
      can someone help me carry my bags
    metadata: {nluaug: "generate: NAME:d7c43c8b0bcc:505a5f9daa98"}
  - text: |
      what's on my schedule for Monday
    metadata: {nluaug: "generate: NAME:5c59928390d3:8a77b4b1e488"}
  - text: |
      I can't find the buffet car
    metadata: {nluaug: "generate: NAME:35ccbed9e7f9:ff8c6b0af014"}
  - text: |
      reserve a table for four near the station
    metadata: {nluaug: "generate: NAME:b143bc03fa02:e121fa8e6ed5"}
  - text: |
      are you hiring train drivers
    metadata: {nluaug: "generate: NAME:a349f151db2f:8a77b4b1e488"}
  - text: |
      is my flight to Malaga on time
    metadata: {nluaug: "generate: NAME:8f37beb1131e:6a8f6a169ffc"}
  - text: |
      tell me a joke
    metadata: {nluaug: "generate: NAME:3759af83675e:c58521492bc9"}
  - text: |
      someone is sitting in my seat
    metadata: {nluaug: "generate: NAME:bf061586c6c2:88d30c2c410f"}
  - text: |
      what did you just say
    metadata: {nluaug: "generate: NAME:988d838f6440:63bbd564566a"}
  - text: |
      can you turn the announcements down
    metadata: {nluaug: "generate: NAME:5a463574bfb4:b22fed2e873a"}
  - text: |
      where can I buy an umbrella
    metadata: {nluaug: "generate: NAME:0f4bbf1963ac:652577f2c7c6"}
  - text: |
      mum I'll ring you when I get in
    metadata: {nluaug: "generate: NAME:dbbb4d952402:39ad06d9e711"}
  - text: |
      my parcel is late
    metadata: {nluaug: "generate: NAME:bbdc516dcda1:7b47289858c0"}
  - text: |
      hang on a sec
    metadata: {nluaug: "generate: NAME:ed853a333470:0a2f1ea5e290"}
  - text: |
      do you sell teddy bears in the shop
    metadata: {nluaug: "generate: NAME:ae8f27beb40b:8a77b4b1e488"}
  - text: |
      how bad is the traffic on the M1
    metadata: {nluaug: "generate: NAME:6ab8a6e368a2:e0bd9a91aa1f"}
  - text: |
      is there wifi on the Manchester train
    metadata: {nluaug: "generate: NAME:56ba5f285bd9:e839dfce4b53"}
  - text: |
      how do I change my email address
    metadata: {nluaug: "generate: NAME:a0e5e73337fd:ff8c6b0af014"}
  - text: |
      find me a flight to Dublin
    metadata: {nluaug: "generate: NAME:5a65f459f842:6a8f6a169ffc"}
  - text: |
      how do I update the photo on my railcard
    metadata: {nluaug: "generate: NAME:9ee4c06cb976:c90a15e67017"}
  - text: |
      delete my saved card details
    metadata: {nluaug: "generate: NAME:17cb107400ae:7b47289858c0"}
  - text: |
      my laptop won't connect to the wifi
    metadata: {nluaug: "generate: NAME:dc6bc015c145:3315b4e514d0"}
  - text: |
      do the seats have plug sockets
    metadata: {nluaug: "generate: NAME:5c5bfa30c8c9:ad17bb11a956"}
  - text: |
      are there lockers for my suitcase at York
    metadata: {nluaug: "generate: NAME:560ec6219faf:575bcb78bf32"}
  - text: |
      is there step free access at Bristol
    metadata: {nluaug: "generate: NAME:b4bcc045069a:6fed4f7c3ebb"}
  - text: |
      lovely view out here
    metadata: {nluaug: "generate: NAME:9f15c414cc50:6a8f6a169ffc"}
  - text: |
      is there a cash machine by the ticket office
    metadata: {nluaug: "generate: NAME:179748b5cc2c:24ca930bbf04"}
  - text: |
      how late is the station cafe open
    metadata: {nluaug: "generate: NAME:7c79af60c40c:24ca930bbf04"}
  - text: |
      I need a taxi from the station
    metadata: {nluaug: "generate: NAME:323b6ab5ef25:e84afe1f9ba6"}
  - text: |
      the heating isn't working in this carriage
    metadata: {nluaug: "generate: NAME:edbdfa0d814b:3a23749f4ff8"}
  - text: |
      where can I hire a car in Manchester
    metadata: {nluaug: "generate: NAME:2c5b46c4557a:e84afe1f9ba6"}
  - text: |
      text my boss that I'm running late
    metadata: {nluaug: "generate: NAME:bf7879d4b587:16f3912131b3"}
  - text: |
      where can I get a coffee while I wait
    metadata: {nluaug: "generate: NAME:4ac69828138c:91ef263089cc"}
  - text: |
      my daughter feels sick is there a first aider on board
    metadata: {nluaug: "generate: NAME:66fc14f501d7:3315b4e514d0"}
  - text: |
      I'm lost where is the station exit
    metadata: {nluaug: "generate: NAME:e85b1897c213:0a2f1ea5e290"}
  - text: |
      are dogs allowed on board
    metadata: {nluaug: "generate: NAME:f311ea9139f7:16f3912131b3"}
  - text: |
      what's the luggage allowance
    metadata: {nluaug: "generate: NAME:e258e7b78b5f:3a35537b854f"}
  - text: |
      what is there to see in York
    metadata: {nluaug: "generate: NAME:c5ea4fe4381a:70d388712f66"}
  - text: |
      unsubscribe me from your newsletter
    metadata: {nluaug: "generate: NAME:d696cf03d534:c90a15e67017"}
  - text: |
      the app keeps logging me out
    metadata: {nluaug: "generate: NAME:fa19fb014e24:7b47289858c0"}
  - text: |
      which coach is the quiet one
    metadata: {nluaug: "generate: NAME:48fedaf6cec8:e121fa8e6ed5"}
  - text: |
      hello there
    metadata: {nluaug: "generate: NAME:a4ccd3bc198e:88d30c2c410f"}
  - text: |
      thanks that's all
    metadata: {nluaug: "generate: NAME:584ce6a1f76a:55e56ad28534"}
  - text: |
      yes
    metadata: {nluaug: "generate: NAME:1971a8776956:e839dfce4b53"}
  - text: |
      are you a real person
    metadata: {nluaug: "generate: NAME:7df07db9625c:3a23749f4ff8"}
  - text: |
      ok never mind
    metadata: {nluaug: "generate: NAME:170f0aabb183:505a5f9daa98"}
  - text: |
      is there a waiting room at Leeds
    metadata: {nluaug: "generate: NAME:575c3e0e0aeb:6500b8f90c07"}
  - text: |
      the toilet on board is out of order
    metadata: {nluaug: "generate: NAME:bd8dd86a7c99:a9b8a2162021"}
  - text: |
      is there somewhere to get keys cut near the station
    metadata: {nluaug: "generate: NAME:e756624a96b1:6fed4f7c3ebb"}
  - text: |
      a man is smoking in coach C
    metadata: {nluaug: "generate: NAME:3c7c45ec4173:733cd47be3c9"}
  - text: |
      how do I become a rail engineer
    metadata: {nluaug: "generate: NAME:aeac8f5aa24e:819287d1ebd9"}
  - text: |
      good morning
    metadata: {nluaug: "generate: NAME:e6c798f20f81:0574568b7987"}
  - text: |
      cheers bye
    metadata: {nluaug: "generate: NAME:8b54308a3725:28f3deef6449"}
  - text: |
      what's your name
    metadata: {nluaug: "generate: NAME:52eb7876a421:652577f2c7c6"}
  - text: |
      hmm maybe
    metadata: {nluaug: "generate: NAME:bf2ef8f4bb15:747114082567"}
- intent: find_train
  examples:
  - text: |
      are there any trains from [Bath](city) to [Reading](city)
    metadata: {nluaug: "generate: NAME:836e05b129f3:70d388712f66"}
  - text: |
      show me routes to [Stoke-on-Trent](city)
    metadata: {nluaug: "generate: NAME:ab818140a409:3a35537b854f"}
  - text: |
      I want to travel to [Newcastle](city) on [Thursday](day)
    metadata: {nluaug: "generate: NAME:0421081927f0:9cb94380b701"}
  - text: |
      search for a service to [St Albans](city) [this evening](day)
    metadata: {nluaug: "generate: NAME:4ef3306f24db:9cb94380b701"}
  - text: |
      plan a journey to [Swansea](city) for [next Monday](day)
    metadata: {nluaug: "generate: NAME:ace9d79cd618:c38c5a4ea1b8"}
  - text: |
      anything going to [Derby](city) [this afternoon](day)
    metadata: {nluaug: "generate: NAME:de4e0ea2ffe5:d91d6b4173e0"}
  - text: |
      is there a sleeper to [Aberdeen](city) on [Sunday](day)
    metadata: {nluaug: "generate: NAME:42d9d8f7a3dc:c38c5a4ea1b8"}
  - text: |
      [two](count) of us need to get to [Chester](city) on [Friday](day), what trains are there
    metadata: {nluaug: "generate: NAME:c1999690bdc4:70d388712f66"}
  - text: |
      what's the fastest way to [Cambridge](city)
    metadata: {nluaug: "generate: NAME:6fc7646fd17c:505a5f9daa98"}
  - text: |
      do I have to change for [Sheffield](city)
    metadata: {nluaug: "generate: NAME:6ad63e3db95a:002edf883b50"}
  - text: |
      does this line have a through train to [King's Lynn](city)
    metadata: {nluaug: "generate: NAME:b5d26c5fcb02:6500b8f90c07"}
  - text: |
      how often do trains go to [Milton Keynes](city)
    metadata: {nluaug: "generate: NAME:5990f250e329:87776c9f7799"}
  - text: |
      when can I leave for [Inverness](city)
    metadata: {nluaug: "generate: NAME:0bb07ef640ad:69d7dd504591"}
  - text: |
      which train should I take to [Leicester](city)
    metadata: {nluaug: "generate: NAME:1d9b5f2e44f4:c521e0d9f434"}
  - text: |
      can I get to [Edinburgh](city) by train on [Monday](day)
    metadata: {nluaug: "generate: NAME:2a0f42eaf303:652577f2c7c6"}
  - text: |
      I'm looking for a train back to [Lincoln](city) [tonight](day)
    metadata: {nluaug: "generate: NAME:9755d730e022:e839dfce4b53"}
  - text: |
      [Saturday](day) timetable for [Southampton](city)
    metadata: {nluaug: "generate: NAME:82543917b2f7:91ef263089cc"}
  - text: |
      [London](city) to [Hull](city) trains [this weekend](day)
    metadata: {nluaug: "generate: NAME:75610065a815:6fed4f7c3ebb"}
  - text: |
      when is the next train to [Manchester](city)
    metadata: {nluaug: "generate: NAME:6cc017b382c7:c90a15e67017"}
  - text: |
      what time does the last train to [Leeds](city) leave [tonight](day)
    metadata: {nluaug: "generate: NAME:12060b1b7d9d:733cd47be3c9"}
  - text: |
      train times for [Birmingham](city) on [Saturday](day)
    metadata: {nluaug: "generate: NAME:36ab5a049669:733cd47be3c9"}
  - text: |
      look up trains to [Liverpool](city) for [Wednesday](day)
    metadata: {nluaug: "generate: NAME:75d94585b1bf:28f3deef6449"}
  - text: |
      earliest train to [Brighton](city) on [Tuesday](day)
    metadata: {nluaug: "generate: NAME:be48d33388f4:3a23749f4ff8"}
  - text: |
      list the departures for [today](day)
    metadata: {nluaug: "generate: NAME:fb80565c9d58:e50426d9585d"}
  - text: |
      when does the [Nottingham](city) train leave
    metadata: {nluaug: "generate: NAME:ad0453ec1a2d:39ad06d9e711"}
  - text: |
      next train please
    metadata: {nluaug: "generate: NAME:6669acf10223:63bbd564566a"}
  - text: |
      what are my options for getting to [Plymouth](city) [tomorrow](day)
    metadata: {nluaug: "generate: NAME:e7b256ba9817:d91d6b4173e0"}
  - text: |
      what time do trains start on [Thursday](day)
    metadata: {nluaug: "generate: NAME:3d8d9be7fe6b:e202f47e1b60"}
  - text: |
      find a morning train to [Coventry](city) on [Wednesday](day)
    metadata: {nluaug: "generate: NAME:5eb79a2bd055:ff8c6b0af014"}
  - text: |
      on [Tuesday](day) what goes to [Portsmouth](city)
    metadata: {nluaug: "generate: NAME:0c0404984143:24ca930bbf04"}
- intent: refund
  examples:
  - text: |
      I'm not going to [Birmingham](city) on [Thursday](day) after all
    metadata: {nluaug: "generate: NAME:89aa7cd1c444:3315b4e514d0"}
  - text: |
      scrap the [5](count) reservations to [Durham](city) on [Friday](day)
    metadata: {nluaug: "generate: NAME:838e9440eac5:7b47289858c0"}
  - text: |
      I no longer need the [2](count) seats for [Saturday](day)
    metadata: {nluaug: "generate: NAME:e0729ff25e2a:7f3d74b137d7"}
  - text: |
      you overcharged me for [two](count) tickets
    metadata: {nluaug: "generate: NAME:443091110c81:e121fa8e6ed5"}
  - text: |
      I'd like to return my [Cardiff](city) ticket
    metadata: {nluaug: "generate: NAME:703cc2c76a4f:91ef263089cc"}
  - text: |
      remove my seat reservation for [next Monday](day)
    metadata: {nluaug: "generate: NAME:c6c5549691af:a740a90b3650"}
  - text: |
      please reimburse me for the trip to [Bristol](city) [yesterday](day)
    metadata: {nluaug: "generate: NAME:3c4835ed4dbc:2c66e9490fde"}
  - text: |
      can you refund [three](count) singles to [Milton Keynes](city) for [Wednesday](day)
    metadata: {nluaug: "generate: NAME:4d86de5ef5c3:87776c9f7799"}
  - text: |
      apply for delay repay for my [Sheffield](city) journey on [Tuesday](day)
    metadata: {nluaug: "generate: NAME:984fa942f249:55e56ad28534"}
  - text: |
      I accidentally bought [4](count) tickets to [Derby](city)
    metadata: {nluaug: "generate: NAME:c4d2178b5979:c90a15e67017"}
  - text: |
      we didn't use our [five](count) tickets to [Edinburgh](city)
    metadata: {nluaug: "generate: NAME:dc917471aacb:91ef263089cc"}
  - text: |
      I paid for [six](count) seats but only need [four](count)
    metadata: {nluaug: "generate: NAME:9f2b3eda89ac:7f3d74b137d7"}
  - text: |
      I booked [Tuesday](day) by mistake
    metadata: {nluaug: "generate: NAME:0b0824eff6f4:2c66e9490fde"}
  - text: |
      can I give back [1](count) ticket to [St Albans](city)
    metadata: {nluaug: "generate: NAME:50bb6d65acf0:575bcb78bf32"}
  - text: |
      cancel [3](count) tickets for [tomorrow](day)
    metadata: {nluaug: "generate: NAME:e28d2923da79:9cb94380b701"}
  - text: |
      can I get a refund on [four](count) tickets to [Leeds](city)
    metadata: {nluaug: "generate: NAME:c64a9d131dac:16f3912131b3"}
  - text: |
      we won't be travelling [this weekend](day) so cancel everything
    metadata: {nluaug: "generate: NAME:ab6d6fe14760:6fed4f7c3ebb"}
  - text: |
      request a refund for my [Saturday](day) return to [Brighton](city)
    metadata: {nluaug: "generate: NAME:9f1f6674e039:819287d1ebd9"}
  - text: |
      I want compensation for the delay on [Sunday](day)
    metadata: {nluaug: "generate: NAME:e58c91fadc5b:9cb94380b701"}
  - text: |
      refund my ticket to [Manchester](city)
    metadata: {nluaug: "generate: NAME:27ae266cd169:747114082567"}
  - text: |
      cancel my booking to [London](city) on [Monday](day)
    metadata: {nluaug: "generate: NAME:ebabf0c0356c:2c66e9490fde"}
  - text: |
      how do I cancel a ticket
    metadata: {nluaug: "generate: NAME:53ae43291a5d:16f3912131b3"}
  - text: |
      where is my refund
    metadata: {nluaug: "generate: NAME:c56061f9e6d7:97aecc82527d"}
  - text: |
      my train to [Glasgow](city) was cancelled and I want a refund
    metadata: {nluaug: "generate: NAME:70ec4630f17c:3a23749f4ff8"}
  - text: |
      is my ticket to [Oxford](city) refundable
    metadata: {nluaug: "generate: NAME:f3622bb70ced:70d388712f66"}
  - text: |
      call off my booking for [tonight](day)
    metadata: {nluaug: "generate: NAME:a4ed389e64b4:c90a15e67017"}
  - text: |
      put the money for the [Newcastle](city) trip back on my card
    metadata: {nluaug: "generate: NAME:221e5782cdfc:28f3deef6449"}
  - text: |
      undo my last booking
    metadata: {nluaug: "generate: NAME:2adbe0e8c9ca:c38c5a4ea1b8"}
  - text: |
      [one](count) of us is ill, can we get that fare back
    metadata: {nluaug: "generate: NAME:ccdbe0a1c13b:652577f2c7c6"}
  - text: |
      I need to cancel the [Cambridge](city) trip
    metadata: {nluaug: "generate: NAME:d60ccfbe1dfe:84eacf80b8c4"}
  - text: |
      refund the rest of my season ticket
    metadata: {nluaug: "generate: NAME:a15b11d06169:3a35537b854f"}
  - text: |
      my plans changed, cancel [Thursday](day)
    metadata: {nluaug: "generate: NAME:5a1d1b104318:28f3deef6449"}
  - text: |
      money back for the [Norwich](city) tickets please
    metadata: {nluaug: "generate: NAME:38d6e62eefaa:d91d6b4173e0"}
  - text: |
      I missed my train to [Bath](city) [today](day), can I get the fare back
    metadata: {nluaug: "generate: NAME:a6a461d0721e:8a77b4b1e488"}
  - text: |
      I still haven't been paid back for [Nottingham](city)
    metadata: {nluaug: "generate: NAME:376f6a806e9c:a9b8a2162021"}
- intent: buy_ticket
  examples:
  - text: |
      make a reservation for [eight](count) people to [Durham](city)
    metadata: {nluaug: "generate: NAME:1344a4c9d1ef:2c66e9490fde"}
  - text: |
      ticket to [Stoke-on-Trent](city) [tomorrow](day) please
    metadata: {nluaug: "generate: NAME:3531fcc2eb6f:7b47289858c0"}
  - text: |
      get us [five](count) seats to [Newcastle](city) [tonight](day)
    metadata: {nluaug: "generate: NAME:31475240817e:c38c5a4ea1b8"}
  - text: |
      give me an off-peak return to [Southampton](city) for [today](day)
    metadata: {nluaug: "generate: NAME:370c777eaecf:16f3912131b3"}
  - text: |
      we'd like [seven](count) tickets for [this weekend](day)
    metadata: {nluaug: "generate: NAME:c5e1b92a3492:c90a15e67017"}
  - text: |
      I'm going to [Plymouth](city) on [Monday](day) and need a ticket
    metadata: {nluaug: "generate: NAME:b23f1d6f78be:ff8c6b0af014"}
  - text: |
      can I pay for my ticket now
    metadata: {nluaug: "generate: NAME:25e901df1831:c521e0d9f434"}
  - text: |
      can I buy a ticket to [Birmingham](city)
    metadata: {nluaug: "generate: NAME:2fede6251904:97aecc82527d"}
  - text: |
      I need [three](count) tickets to [Leeds](city) for [Monday](day)
    metadata: {nluaug: "generate: NAME:e5b56d123987:002edf883b50"}
  - text: |
      a single to [Brighton](city) please
    metadata: {nluaug: "generate: NAME:ba431440e945:e50426d9585d"}
  - text: |
      [2](count) returns to [Liverpool](city) for [Saturday](day)
    metadata: {nluaug: "generate: NAME:51f6ca6506b3:88d30c2c410f"}
  - text: |
      purchase a ticket to [Glasgow](city) for [today](day)
    metadata: {nluaug: "generate: NAME:26854c14116b:b6580e3e247e"}
  - text: |
      can you book [four](count) seats for [Thursday](day)
    metadata: {nluaug: "generate: NAME:5b463e92fb0a:16f3912131b3"}
  - text: |
      I'd like a return to [Cambridge](city)
    metadata: {nluaug: "generate: NAME:7dd2a7323750:3315b4e514d0"}
  - text: |
      buy [5](count) tickets for the [Bristol](city) train
    metadata: {nluaug: "generate: NAME:e9c4d84a2f25:0574568b7987"}
  - text: |
      please reserve a seat on the [Wednesday](day) train to [Sheffield](city)
    metadata: {nluaug: "generate: NAME:c4d17ae4f88e:c58521492bc9"}
  - text: |
      [one](count) adult to [Milton Keynes](city)
    metadata: {nluaug: "generate: NAME:162e3c9c39c1:6fed4f7c3ebb"}
  - text: |
      I want to make a booking for [next Friday](day)
    metadata: {nluaug: "generate: NAME:34f7983c4036:e121fa8e6ed5"}
  - text: |
      could I have [two](count) singles to [Bath](city)
    metadata: {nluaug: "generate: NAME:fdc381845990:24ca930bbf04"}
  - text: |
      book a first class ticket to [Nottingham](city)
    metadata: {nluaug: "generate: NAME:5ef6e48b9187:2c66e9490fde"}
  - text: |
      for [Saturday](day) I need [6](count) tickets to [Cardiff](city)
    metadata: {nluaug: "generate: NAME:2f77438140cf:b6580e3e247e"}
  - text: |
      I'll take [1](count) ticket to [Reading](city)
    metadata: {nluaug: "generate: NAME:24466aa0f906:733cd47be3c9"}
  - text: |
      I want to buy a season ticket
    metadata: {nluaug: "generate: NAME:37a4c6f38c06:e50426d9585d"}
  - text: |
      book [three](count) child tickets to [Norwich](city) on [Thursday](day)
    metadata: {nluaug: "generate: NAME:7607f3647974:575bcb78bf32"}
  - text: |
      [Aberdeen](city) return for [2](count) please
    metadata: {nluaug: "generate: NAME:6484f79ba906:69d7dd504591"}
  - text: |
      order me a weekly pass
    metadata: {nluaug: "generate: NAME:78750a801168:26e0279530f2"}
  - text: |
      I need to book a trip to [Leicester](city) for [10](count) of us
    metadata: {nluaug: "generate: NAME:436a73df1dd7:002edf883b50"}
  - text: |
      buy the cheapest ticket to [King's Lynn](city)
    metadata: {nluaug: "generate: NAME:170f1da2267d:3315b4e514d0"}
  - text: |
      can I get [four](count) one way tickets to [Swansea](city) for [Wednesday](day)
    metadata: {nluaug: "generate: NAME:1df5871e269f:b22fed2e873a"}
  - text: |
      book me a seat for [this evening](day)
    metadata: {nluaug: "generate: NAME:663b1e206f93:ad17bb11a956"}
- intent: check_delay
  examples:
  - text: |
      what's the status of the [York](city) train
    metadata: {nluaug: "generate: NAME:18cd90a0d25a:3a23749f4ff8"}
  - text: |
      what's holding up the train to [Oxford](city)
    metadata: {nluaug: "generate: NAME:4341590756d6:e202f47e1b60"}
  - text: |
      any hold ups on the way to [Durham](city) [this evening](day)
    metadata: {nluaug: "generate: NAME:54152b74ee50:ad17bb11a956"}
  - text: |
      should I expect delays on [Saturday](day) going to [Brighton](city)
    metadata: {nluaug: "generate: NAME:2bc0f4425fe5:ff8c6b0af014"}
  - text: |
      has the signal failure at [Crewe](city) been fixed
    metadata: {nluaug: "generate: NAME:b10259504fa6:26e0279530f2"}
  - text: |
      will the [Edinburgh](city) service leave on time [tomorrow](day)
    metadata: {nluaug: "generate: NAME:2103391fc06f:330996ae64cb"}
  - text: |
      any cancellations [this morning](day)
    metadata: {nluaug: "generate: NAME:8c627b7ae3c2:819287d1ebd9"}
  - text: |
      any planned works around [Reading](city) [this weekend](day)
    metadata: {nluaug: "generate: NAME:33d8552234d1:16f3912131b3"}
  - text: |
      any problems on the line to [Birmingham](city) [tonight](day)
    metadata: {nluaug: "generate: NAME:87fdc48b4f4f:28f3deef6449"}
  - text: |
      are there line closures on [Sunday](day) near [Southampton](city)
    metadata: {nluaug: "generate: NAME:908fb745b83e:63bbd564566a"}
  - text: |
      check for delays on the [Liverpool](city) route
    metadata: {nluaug: "generate: NAME:23df53ad70fa:0a2f1ea5e290"}
  - text: |
      give me an update on the disruption
    metadata: {nluaug: "generate: NAME:e2dcb4f9e6b7:a9b8a2162021"}
  - text: |
      are [Norwich](city) services affected by the strike on [Wednesday](day)
    metadata: {nluaug: "generate: NAME:de154ec48cad:a740a90b3650"}
  - text: |
      is [Thursday](day) going to be disrupted for [Nottingham](city) trains
    metadata: {nluaug: "generate: NAME:73f8591e648d:9cb94380b701"}
  - text: |
      is my train delayed
    metadata: {nluaug: "generate: NAME:e5ae8b8d49b4:70d388712f66"}
  - text: |
      are there delays to [Manchester](city) [today](day)
    metadata: {nluaug: "generate: NAME:f0cdc46244f5:c58521492bc9"}
  - text: |
      has the [Bristol](city) train been cancelled
    metadata: {nluaug: "generate: NAME:76a7160fd5f8:a9b8a2162021"}
  - text: |
      how long is the delay to [Glasgow](city)
    metadata: {nluaug: "generate: NAME:677c1a148b84:a740a90b3650"}
  - text: |
      are trains running normally on [Monday](day)
    metadata: {nluaug: "generate: NAME:356360d99269:b22fed2e873a"}
  - text: |
      is there a strike on [Friday](day)
    metadata: {nluaug: "generate: NAME:c4c6ddf9e81f:91ef263089cc"}
  - text: |
      why have we stopped outside [Milton Keynes](city)
    metadata: {nluaug: "generate: NAME:94a860804405:002edf883b50"}
  - text: |
      are we going to reach [Sheffield](city) on time
    metadata: {nluaug: "generate: NAME:b1ed96723f09:8a77b4b1e488"}
  - text: |
      is the line to [Exeter](city) still blocked
    metadata: {nluaug: "generate: NAME:c7e632ec9f95:4b91d49cac39"}
  - text: |
      how many minutes behind are we
    metadata: {nluaug: "generate: NAME:06509b0817e3:70d388712f66"}
  - text: |
      is the train from [Cambridge](city) late
    metadata: {nluaug: "generate: NAME:6ddeef59b9df:91ef263089cc"}
  - text: |
      will the snow delay trains on [Tuesday](day)
    metadata: {nluaug: "generate: NAME:cc7f043f68a1:0574568b7987"}
  - text: |
      when will the delayed train to [St Albans](city) turn up
    metadata: {nluaug: "generate: NAME:4b7f7a670bdc:16f3912131b3"}
  - text: |
      [Derby](city) train late again [today](day)
    metadata: {nluaug: "generate: NAME:6fb8823a91dd:70d388712f66"}
  - text: |
      is the train from [Bath](city) to [London](city) behind schedule
    metadata: {nluaug: "generate: NAME:1a67ef1a2987:55e56ad28534"}
  - text: |
      tell me if my train to [Aberdeen](city) is delayed
    metadata: {nluaug: "generate: NAME:77b837901652:ad17bb11a956"}
- intent: lost_item
  examples:
  - text: |
      I can't find my [driving licence](item) since my trip to [Newcastle](city)
    metadata: {nluaug: "generate: NAME:c6e3bd96ad62:2c66e9490fde"}
  - text: |
      what happens to things left on the train
    metadata: {nluaug: "generate: NAME:4983a209bc3f:8a77b4b1e488"}
  - text: |
      I left my [jacket](item) on the train to [Manchester](city) [yesterday](day)
    metadata: {nluaug: "generate: NAME:29633419c04b:2c66e9490fde"}
  - text: |
      has anybody found a [purse](item)
    metadata: {nluaug: "generate: NAME:561a790dd7e2:0a2f1ea5e290"}
  - text: |
      I lost my [passport](item) at [Birmingham](city) station on [Tuesday](day)
    metadata: {nluaug: "generate: NAME:9109e5033af5:88d30c2c410f"}
  - text: |
      was a [blue scarf](item) handed in [today](day)
    metadata: {nluaug: "generate: NAME:203ce7337aed:c58521492bc9"}
  - text: |
      I think I dropped my [earphones](item) on the [London](city) train
    metadata: {nluaug: "generate: NAME:8f9f0823279b:330996ae64cb"}
  - text: |
      my son forgot his [school bag](item) on [Wednesday](day)
    metadata: {nluaug: "generate: NAME:2b94a15c69fe:c521e0d9f434"}
  - text: |
      can I collect my [camera](item) in [York](city) [tomorrow](day)
    metadata: {nluaug: "generate: NAME:2411cc69b9ee:002edf883b50"}
  - text: |
      I'm looking for a [rucksack](item) I left in the luggage rack
    metadata: {nluaug: "generate: NAME:d15d47d99945:ad17bb11a956"}
  - text: |
      I've misplaced my [bank card](item)
    metadata: {nluaug: "generate: NAME:65d1e9d832ca:330996ae64cb"}
  - text: |
      did you find a [watch](item) on the [Glasgow](city) service on [Saturday](day)
    metadata: {nluaug: "generate: NAME:3aa981dd4616:c38c5a4ea1b8"}
  - text: |
      my [tablet](item) is missing
    metadata: {nluaug: "generate: NAME:e7f5645c0158:84eacf80b8c4"}
  - text: |
      I got off at [Oxford](city) without my [luggage](item)
    metadata: {nluaug: "generate: NAME:4c9e3914cc25:c90a15e67017"}
  - text: |
      who do I contact about a lost [wedding ring](item)
    metadata: {nluaug: "generate: NAME:51a4960a5a3c:c38c5a4ea1b8"}
  - text: |
      has my [hat](item) turned up yet
    metadata: {nluaug: "generate: NAME:751bfc0c18c6:6500b8f90c07"}
  - text: |
      lost [gloves](item) on the [Sunday](day) train to [Bristol](city)
    metadata: {nluaug: "generate: NAME:858ece22901d:0a2f1ea5e290"}
  - text: |
      I need to report a lost [handbag](item)
    metadata: {nluaug: "generate: NAME:367939558ec4:70d388712f66"}
  - text: |
      we left a [pushchair](item) on the platform at [Milton Keynes](city)
    metadata: {nluaug: "generate: NAME:1804101d3207:e84afe1f9ba6"}
  - text: |
      can you check lost property for my [phone charger](item)
    metadata: {nluaug: "generate: NAME:b07ab70931b3:55e56ad28534"}
  - text: |
      on [Thursday](day) I left a [book](item) on the table
    metadata: {nluaug: "generate: NAME:ca096883e69c:505a5f9daa98"}
  - text: |
      my [headphones](item) fell under the seat and I forgot them
    metadata: {nluaug: "generate: NAME:2ce05999d093:2c66e9490fde"}
  - text: |
      can I pick up my lost [bike helmet](item) [tonight](day)
    metadata: {nluaug: "generate: NAME:a159b77c8374:747114082567"}
  - text: |
      my wife lost her [sunglasses](item) on the way to [Brighton](city)
    metadata: {nluaug: "generate: NAME:a1c13268c936:c90a15e67017"}
  - text: |
      I left my [iPad](item) and [notebook](item) in coach B
    metadata: {nluaug: "generate: NAME:f0799d0459d0:e202f47e1b60"}
  - text: |
      is my [briefcase](item) at lost property in [Edinburgh](city)
    metadata: {nluaug: "generate: NAME:f2ab6a390de2:b6580e3e247e"}
  - text: |
      help me track down my [guitar](item)
    metadata: {nluaug: "generate: NAME:f35d05dceb23:2c66e9490fde"}
  - text: |
      I lost some belongings on [Friday](day)
    metadata: {nluaug: "generate: NAME:bd4b7fb7d3a6:747114082567"}
  - text: |
      could you send the [car keys](item) I lost to [Cardiff](city)
    metadata: {nluaug: "generate: NAME:e46b7fd48232:9cb94380b701"}
  - text: |
      [red water bottle](item) left on the [Liverpool](city) train [this morning](day)
    metadata: {nluaug: "generate: NAME:b671c5855f12:002edf883b50"}
  - text: |
      my [mobile](item) must have slipped out of my pocket [last night](day)
    metadata: {nluaug: "generate: NAME:33412746665c:4b91d49cac39"}
  - text: |
      has the guard found a [walking stick](item) on the train from [St Albans](city)
    metadata: {nluaug: "generate: NAME:51d8c9ad1b28:0574568b7987"}
# The lines below keep each example's id, language and corpus for nluaug-hf.
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f9c855e0c21a:0574568b7987", "words": "3c3302dd94", "content": "b4419c7ef8", "at": 0}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b20348acdd1a:16f3912131b3", "words": "142ea31a92", "content": "7305d39ea9", "at": 1}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5cfdf52c06b6:24ca930bbf04", "words": "4b69c8aba1", "content": "249d6beba7", "at": 2}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:203235ac624d:733cd47be3c9", "words": "6054da152d", "content": "8da9a778b5", "at": 3}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0c0ac09f367d:e202f47e1b60", "words": "050b37f7e6", "content": "862ea3c835", "at": 4}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:17d0d694ade5:3a35537b854f", "words": "00bb10b461", "content": "605ce3c3cf", "at": 6}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3bb0ea04fb1f:6a8f6a169ffc", "words": "818338d5bd", "content": "5a0568a1fd", "at": 8}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:7ba5dea84250:26e0279530f2", "words": "09f80e518a", "content": "70b74a70e3", "at": 9}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:62dcb91837e9:88d30c2c410f", "words": "66ed7210c0", "content": "f31292b610", "at": 10}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1e0f370ca7d6:7f3d74b137d7", "words": "f253075570", "content": "f5e12cd359", "at": 11}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:08084578f7d9:6500b8f90c07", "words": "a1b287965b", "content": "9490b833bf", "at": 12}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:d3bab6d3604c:c90a15e67017", "words": "a71552c28b", "content": "ff1b7da990", "at": 15}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:367d61b79a18:9cb94380b701", "words": "70ca9482d3", "content": "623593ce5b", "at": 16}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:95e8c4f95940:e84afe1f9ba6", "words": "f0b11b859e", "content": "b3df40fb73", "at": 17}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2afcec5e2e14:84eacf80b8c4", "words": "8dafb5dfb4", "content": "a8664e48fa", "at": 22}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e6bafa3dc65d:9cb94380b701", "words": "b534895d48", "content": "a8f66fcc58", "at": 25}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:91a9da3a01c3:97aecc82527d", "words": "124c46908e", "content": "3c3ffb5f29", "at": 27}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:61c72bbba848:505a5f9daa98", "words": "9bfa9f78ca", "content": "374b5c6b0f", "at": 29}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:64e91410ab96:a9b8a2162021", "words": "9b068c6575", "content": "ec741b6701", "at": 33}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ce52852cb879:c58521492bc9", "words": "e90b40f296", "content": "9a92fc9398", "at": 35}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:d7c43c8b0bcc:505a5f9daa98", "words": "0761ce2373", "content": "a571fc6c22", "at": 36}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5c59928390d3:8a77b4b1e488", "words": "cb77a63444", "content": "d916eafc0d", "at": 40}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:35ccbed9e7f9:ff8c6b0af014", "words": "8436f0de04", "content": "c73847bed1", "at": 41}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b143bc03fa02:e121fa8e6ed5", "words": "21e998ffcc", "content": "7c88ca5a33", "at": 42}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a349f151db2f:8a77b4b1e488", "words": "c6defcae0a", "content": "7b954f5877", "at": 44}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:8f37beb1131e:6a8f6a169ffc", "words": "03e27ed68c", "content": "64482f91b6", "at": 45}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3759af83675e:c58521492bc9", "words": "75d8160997", "content": "9058d66a49", "at": 46}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bf061586c6c2:88d30c2c410f", "words": "b5da8567f7", "content": "3d9fdcf9bb", "at": 47}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:988d838f6440:63bbd564566a", "words": "edcbe060f1", "content": "872483eb46", "at": 48}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5a463574bfb4:b22fed2e873a", "words": "4066485dc1", "content": "2b7e66aff1", "at": 49}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0f4bbf1963ac:652577f2c7c6", "words": "22914c9032", "content": "2bb4a627b2", "at": 51}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:dbbb4d952402:39ad06d9e711", "words": "52e88171b5", "content": "b1ad5182b5", "at": 54}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bbdc516dcda1:7b47289858c0", "words": "e6cd969778", "content": "2f10fe79f5", "at": 59}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ed853a333470:0a2f1ea5e290", "words": "0aa752bb94", "content": "43f9382d1d", "at": 60}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ae8f27beb40b:8a77b4b1e488", "words": "086057774d", "content": "9e39d383f3", "at": 61}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6ab8a6e368a2:e0bd9a91aa1f", "words": "58581a5606", "content": "22c36a0a70", "at": 63}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:56ba5f285bd9:e839dfce4b53", "words": "93349647ff", "content": "224c7167ea", "at": 65}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a0e5e73337fd:ff8c6b0af014", "words": "14189b9798", "content": "9a0fe9ad52", "at": 66}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5a65f459f842:6a8f6a169ffc", "words": "2584c91a4d", "content": "7d72bdc62b", "at": 70}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9ee4c06cb976:c90a15e67017", "words": "6d25a0ad3c", "content": "64781d1be9", "at": 71}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:17cb107400ae:7b47289858c0", "words": "9e4f8404dc", "content": "7515463543", "at": 73}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:dc6bc015c145:3315b4e514d0", "words": "840bcb9798", "content": "c7349dcd7e", "at": 75}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5c5bfa30c8c9:ad17bb11a956", "words": "1613ad2292", "content": "6257a776c2", "at": 76}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:560ec6219faf:575bcb78bf32", "words": "03531e92ae", "content": "0ea5a69b8d", "at": 88}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b4bcc045069a:6fed4f7c3ebb", "words": "f4a6e0ca76", "content": "c055bf383a", "at": 90}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9f15c414cc50:6a8f6a169ffc", "words": "7dcc8d662e", "content": "55ba59d882", "at": 93}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:179748b5cc2c:24ca930bbf04", "words": "82f37d51b8", "content": "3e9cab9792", "at": 94}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:7c79af60c40c:24ca930bbf04", "words": "341d393b1e", "content": "56a38863cc", "at": 96}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:323b6ab5ef25:e84afe1f9ba6", "words": "7f128340c5", "content": "5619e35431", "at": 97}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:edbdfa0d814b:3a23749f4ff8", "words": "f9185907f2", "content": "73b61a542f", "at": 100}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2c5b46c4557a:e84afe1f9ba6", "words": "ff7bd8c1c3", "content": "a624de60bf", "at": 101}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bf7879d4b587:16f3912131b3", "words": "d1a8a7d91e", "content": "45ccca9dc8", "at": 106}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4ac69828138c:91ef263089cc", "words": "fd5ad208cb", "content": "2e3b894f05", "at": 107}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:66fc14f501d7:3315b4e514d0", "words": "3025afa043", "content": "76ee98e80e", "at": 109}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e85b1897c213:0a2f1ea5e290", "words": "71907d7bb0", "content": "eb6b8cb1d9", "at": 110}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f311ea9139f7:16f3912131b3", "words": "154bd7514d", "content": "55e337d400", "at": 212}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e258e7b78b5f:3a35537b854f", "words": "a022f27788", "content": "7241b543f2", "at": 213}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c5ea4fe4381a:70d388712f66", "words": "cf853308b8", "content": "70d1e8418b", "at": 214}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:d696cf03d534:c90a15e67017", "words": "fd0b086313", "content": "30234df80a", "at": 215}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:fa19fb014e24:7b47289858c0", "words": "88f7931dea", "content": "f460be9a5d", "at": 216}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:48fedaf6cec8:e121fa8e6ed5", "words": "dd2206f18d", "content": "625904a0f6", "at": 217}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a4ccd3bc198e:88d30c2c410f", "words": "9fb30edd13", "content": "bf178adc62", "at": 218}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:584ce6a1f76a:55e56ad28534", "words": "2aeaeb0d2d", "content": "a42aa2dd25", "at": 219}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1971a8776956:e839dfce4b53", "words": "f2596fc907", "content": "b240fb7cef", "at": 220}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:7df07db9625c:3a23749f4ff8", "words": "1729e592b7", "content": "ccbc7337b7", "at": 221}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:170f0aabb183:505a5f9daa98", "words": "a574ba02cf", "content": "f6ce2eb543", "at": 222}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:575c3e0e0aeb:6500b8f90c07", "words": "552ece4e07", "content": "6d528cfab8", "at": 223}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bd8dd86a7c99:a9b8a2162021", "words": "52f5a37243", "content": "a20090ed20", "at": 224}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e756624a96b1:6fed4f7c3ebb", "words": "3a13c120df", "content": "ad5a18452b", "at": 225}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3c7c45ec4173:733cd47be3c9", "words": "f2b1a0ab0a", "content": "920da493af", "at": 226}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:aeac8f5aa24e:819287d1ebd9", "words": "2e4a7a23bd", "content": "4b7c663bc2", "at": 227}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e6c798f20f81:0574568b7987", "words": "c8fc7c6130", "content": "288aa35ead", "at": 228}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:8b54308a3725:28f3deef6449", "words": "79aa78aa23", "content": "2b031f5628", "at": 229}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:52eb7876a421:652577f2c7c6", "words": "4386f8af10", "content": "5d5e4f887d", "at": 230}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bf2ef8f4bb15:747114082567", "words": "976abd8168", "content": "fdef53bba9", "at": 231}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:836e05b129f3:70d388712f66", "words": "1ac28f70d1", "content": "7fea7f8378", "at": 5}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ab818140a409:3a35537b854f", "words": "be5e5f5711", "content": "d28cb0d03c", "at": 18}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0421081927f0:9cb94380b701", "words": "87888a3227", "content": "34ce259f33", "at": 26}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4ef3306f24db:9cb94380b701", "words": "e40de80fbf", "content": "d0daf7976b", "at": 50}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ace9d79cd618:c38c5a4ea1b8", "words": "5fb8ec9468", "content": "6fe52cab1f", "at": 52}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:de4e0ea2ffe5:d91d6b4173e0", "words": "47f8594df3", "content": "4a14399bf7", "at": 55}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:42d9d8f7a3dc:c38c5a4ea1b8", "words": "467f5d91c0", "content": "12e7e36a33", "at": 56}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c1999690bdc4:70d388712f66", "words": "13c26cfe99", "content": "0f0668c5e4", "at": 62}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6fc7646fd17c:505a5f9daa98", "words": "e067e224d5", "content": "5c8b8ebc59", "at": 68}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6ad63e3db95a:002edf883b50", "words": "a0b7957c4a", "content": "69bddbfa19", "at": 84}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b5d26c5fcb02:6500b8f90c07", "words": "f9184cffa4", "content": "d0fa6a3634", "at": 85}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5990f250e329:87776c9f7799", "words": "bf2a15bef7", "content": "020328b8a6", "at": 86}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0bb07ef640ad:69d7dd504591", "words": "33f1feff70", "content": "6717c0aa7c", "at": 87}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1d9b5f2e44f4:c521e0d9f434", "words": "759d5e7b32", "content": "d81951bf1f", "at": 89}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2a0f42eaf303:652577f2c7c6", "words": "44277261ee", "content": "b975f72091", "at": 92}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9755d730e022:e839dfce4b53", "words": "552903e8aa", "content": "41bfe47692", "at": 95}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:82543917b2f7:91ef263089cc", "words": "fc5263ee8e", "content": "a4bb2c6949", "at": 108}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:75610065a815:6fed4f7c3ebb", "words": "f6699c5ed2", "content": "5d1b874fff", "at": 113}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6cc017b382c7:c90a15e67017", "words": "ed574a0088", "content": "06b90ba907", "at": 154}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:12060b1b7d9d:733cd47be3c9", "words": "461fb6a938", "content": "59ffc4cdc0", "at": 155}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:36ab5a049669:733cd47be3c9", "words": "534e0f061b", "content": "eea3f3fddf", "at": 156}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:75d94585b1bf:28f3deef6449", "words": "6e58b08b45", "content": "43fc1a4682", "at": 157}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:be48d33388f4:3a23749f4ff8", "words": "11bc3c3c58", "content": "022d52d2a3", "at": 158}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:fb80565c9d58:e50426d9585d", "words": "0d32cff120", "content": "19a9f8f40e", "at": 159}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ad0453ec1a2d:39ad06d9e711", "words": "c1faee5533", "content": "4af1870c5a", "at": 160}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6669acf10223:63bbd564566a", "words": "08ff1724f4", "content": "fcd32dce62", "at": 161}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e7b256ba9817:d91d6b4173e0", "words": "8850fc3b57", "content": "8621289abb", "at": 162}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3d8d9be7fe6b:e202f47e1b60", "words": "b5050daec6", "content": "f9426b3e97", "at": 163}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5eb79a2bd055:ff8c6b0af014", "words": "761c74ab95", "content": "db4de98ed8", "at": 164}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0c0404984143:24ca930bbf04", "words": "35e4938cf3", "content": "858c598698", "at": 165}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:89aa7cd1c444:3315b4e514d0", "words": "426c7d6278", "content": "1b2a61088d", "at": 7}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:838e9440eac5:7b47289858c0", "words": "2cfa0bcdf5", "content": "df746c798e", "at": 14}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e0729ff25e2a:7f3d74b137d7", "words": "f82dd99d5c", "content": "29ada49e19", "at": 19}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:443091110c81:e121fa8e6ed5", "words": "8cbf4e66b7", "content": "58315df4a1", "at": 20}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:703cc2c76a4f:91ef263089cc", "words": "db1119839b", "content": "a7ae7c908c", "at": 24}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c6c5549691af:a740a90b3650", "words": "f721f1477d", "content": "991c42a9f6", "at": 28}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3c4835ed4dbc:2c66e9490fde", "words": "dc5f05012a", "content": "5914615b1a", "at": 30}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4d86de5ef5c3:87776c9f7799", "words": "78b68eea90", "content": "a1ef7a8b8b", "at": 31}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:984fa942f249:55e56ad28534", "words": "e6eb9ab794", "content": "bad75123d5", "at": 32}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c4d2178b5979:c90a15e67017", "words": "c8ba863352", "content": "568d2d7f35", "at": 34}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:dc917471aacb:91ef263089cc", "words": "f5c8396055", "content": "be5ac6a068", "at": 38}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9f2b3eda89ac:7f3d74b137d7", "words": "b00d80152c", "content": "b4cad84aa9", "at": 39}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:0b0824eff6f4:2c66e9490fde", "words": "9c43e49298", "content": "a8c847eb49", "at": 43}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:50bb6d65acf0:575bcb78bf32", "words": "14c952c272", "content": "66500235e3", "at": 53}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e28d2923da79:9cb94380b701", "words": "b5cc4175a2", "content": "3ccac2f0c9", "at": 57}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c64a9d131dac:16f3912131b3", "words": "17af80cb32", "content": "d59f1bb339", "at": 74}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ab6d6fe14760:6fed4f7c3ebb", "words": "778680195b", "content": "bbeccb2e71", "at": 79}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9f1f6674e039:819287d1ebd9", "words": "0da9ebe5a0", "content": "d0bab2afde", "at": 83}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e58c91fadc5b:9cb94380b701", "words": "e0dd5750a5", "content": "ce0d5822b1", "at": 105}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:27ae266cd169:747114082567", "words": "73c34abdb3", "content": "1364dd2232", "at": 196}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ebabf0c0356c:2c66e9490fde", "words": "4cc67a7d0d", "content": "6d0f1081d9", "at": 197}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:53ae43291a5d:16f3912131b3", "words": "d1dbdc668e", "content": "6cdf4215e8", "at": 198}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c56061f9e6d7:97aecc82527d", "words": "934a10460d", "content": "0a8db977cb", "at": 199}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:70ec4630f17c:3a23749f4ff8", "words": "251382231e", "content": "7a2a6798cc", "at": 200}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f3622bb70ced:70d388712f66", "words": "4d7ddb33eb", "content": "8edfa65aba", "at": 201}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a4ed389e64b4:c90a15e67017", "words": "9c219fcc00", "content": "ad1c10ecb6", "at": 202}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:221e5782cdfc:28f3deef6449", "words": "f6bb7ec3c9", "content": "d7386ef85f", "at": 203}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2adbe0e8c9ca:c38c5a4ea1b8", "words": "9043e528d4", "content": "6b88d9adc1", "at": 204}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ccdbe0a1c13b:652577f2c7c6", "words": "805473edcb", "content": "cc3150297f", "at": 205}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:d60ccfbe1dfe:84eacf80b8c4", "words": "ca6869319b", "content": "a9126d635c", "at": 206}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a15b11d06169:3a35537b854f", "words": "6dad695d56", "content": "2843660970", "at": 207}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5a1d1b104318:28f3deef6449", "words": "aeac4f1205", "content": "ccbd65c677", "at": 208}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:38d6e62eefaa:d91d6b4173e0", "words": "d01387566f", "content": "50b40e932a", "at": 209}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a6a461d0721e:8a77b4b1e488", "words": "a9787a1016", "content": "7d9dbdb8df", "at": 210}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:376f6a806e9c:a9b8a2162021", "words": "e9ae5aad3d", "content": "1c51e45cb1", "at": 211}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1344a4c9d1ef:2c66e9490fde", "words": "70d2467ad2", "content": "89aabbbb08", "at": 13}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3531fcc2eb6f:7b47289858c0", "words": "6608281b83", "content": "9534acd993", "at": 64}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:31475240817e:c38c5a4ea1b8", "words": "f288addf9a", "content": "43b82130a3", "at": 69}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:370c777eaecf:16f3912131b3", "words": "2a73cc2246", "content": "e274ec638a", "at": 81}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c5e1b92a3492:c90a15e67017", "words": "1117b2778d", "content": "f45021d3cd", "at": 98}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b23f1d6f78be:ff8c6b0af014", "words": "c631177707", "content": "fbbf5e40f3", "at": 102}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:25e901df1831:c521e0d9f434", "words": "415d1996bf", "content": "16ddcc2820", "at": 111}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2fede6251904:97aecc82527d", "words": "b418f7c0c7", "content": "e7cbea0467", "at": 115}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e5b56d123987:002edf883b50", "words": "5483b5fec2", "content": "8c9df53610", "at": 116}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ba431440e945:e50426d9585d", "words": "5292116b50", "content": "27a1be03d6", "at": 117}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:51f6ca6506b3:88d30c2c410f", "words": "bf9001e001", "content": "0d3fba28d5", "at": 118}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:26854c14116b:b6580e3e247e", "words": "41af0574b1", "content": "2786ec6dc5", "at": 119}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5b463e92fb0a:16f3912131b3", "words": "534b40d1b7", "content": "a84c0c5a30", "at": 120}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:7dd2a7323750:3315b4e514d0", "words": "8296108bab", "content": "084ca54085", "at": 121}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e9c4d84a2f25:0574568b7987", "words": "5ef870c23f", "content": "3b4dd72324", "at": 122}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c4d17ae4f88e:c58521492bc9", "words": "33cede2688", "content": "c362b9a62f", "at": 123}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:162e3c9c39c1:6fed4f7c3ebb", "words": "79c527579e", "content": "12d7749907", "at": 124}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:34f7983c4036:e121fa8e6ed5", "words": "356e27814b", "content": "1986dc706d", "at": 125}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:fdc381845990:24ca930bbf04", "words": "264ee98b43", "content": "2f6990f174", "at": 126}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:5ef6e48b9187:2c66e9490fde", "words": "fd66ceeb1b", "content": "633075d9bd", "at": 127}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2f77438140cf:b6580e3e247e", "words": "b8dfe461ea", "content": "36a8b7a072", "at": 128}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:24466aa0f906:733cd47be3c9", "words": "9ce3d315aa", "content": "c2409d8a22", "at": 129}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:37a4c6f38c06:e50426d9585d", "words": "e336235abe", "content": "cf77b61fa9", "at": 130}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:7607f3647974:575bcb78bf32", "words": "57dcc3ad3f", "content": "938ee8f91c", "at": 131}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6484f79ba906:69d7dd504591", "words": "0db1794537", "content": "1221dadab6", "at": 132}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:78750a801168:26e0279530f2", "words": "4c37f44ee2", "content": "98a2a4588e", "at": 133}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:436a73df1dd7:002edf883b50", "words": "419bc18126", "content": "39048a906b", "at": 134}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:170f1da2267d:3315b4e514d0", "words": "5c655c27a8", "content": "d63e37f64a", "at": 135}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1df5871e269f:b22fed2e873a", "words": "e98462e9c0", "content": "654eeb5139", "at": 136}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:663b1e206f93:ad17bb11a956", "words": "78ac3a9c3e", "content": "4adb96c645", "at": 137}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:18cd90a0d25a:3a23749f4ff8", "words": "eb66f06792", "content": "3fcb9be3b0", "at": 21}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4341590756d6:e202f47e1b60", "words": "d6e0a8cd90", "content": "36271c86b8", "at": 23}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:54152b74ee50:ad17bb11a956", "words": "fcb7874fce", "content": "207a7a8a93", "at": 37}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2bc0f4425fe5:ff8c6b0af014", "words": "99118ce9da", "content": "fe2a46d027", "at": 58}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b10259504fa6:26e0279530f2", "words": "768d18ab6c", "content": "42bb6f631e", "at": 67}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2103391fc06f:330996ae64cb", "words": "548800c7e0", "content": "95b5127735", "at": 72}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:8c627b7ae3c2:819287d1ebd9", "words": "693d313ca3", "content": "77c4d198d5", "at": 77}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:33d8552234d1:16f3912131b3", "words": "34d3965628", "content": "a0523411aa", "at": 78}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:87fdc48b4f4f:28f3deef6449", "words": "d565c2ef48", "content": "61c5ed7e62", "at": 82}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:908fb745b83e:63bbd564566a", "words": "40fb8c65ef", "content": "ea5db77d43", "at": 91}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:23df53ad70fa:0a2f1ea5e290", "words": "6e78fce4b3", "content": "93c282cc14", "at": 99}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e2dcb4f9e6b7:a9b8a2162021", "words": "cb8c247830", "content": "3e26d8441e", "at": 104}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:de154ec48cad:a740a90b3650", "words": "f72e8ea28e", "content": "1ffd73e702", "at": 112}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:73f8591e648d:9cb94380b701", "words": "0f54dc0980", "content": "da5b657b88", "at": 114}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e5ae8b8d49b4:70d388712f66", "words": "e8c27b4a00", "content": "9f8ea26481", "at": 138}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f0cdc46244f5:c58521492bc9", "words": "aef990c1f2", "content": "36b4eb2d76", "at": 139}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:76a7160fd5f8:a9b8a2162021", "words": "8e773eda4d", "content": "56d836a2e1", "at": 140}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:677c1a148b84:a740a90b3650", "words": "7df1b68d86", "content": "74bcc7a6b3", "at": 141}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:356360d99269:b22fed2e873a", "words": "d16fb82e33", "content": "6d6b5ecaee", "at": 142}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c4c6ddf9e81f:91ef263089cc", "words": "05f34e2cde", "content": "ae4130a324", "at": 143}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:94a860804405:002edf883b50", "words": "ba2ec2477d", "content": "ef19e8ce19", "at": 144}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b1ed96723f09:8a77b4b1e488", "words": "09b2926cae", "content": "50b4253727", "at": 145}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c7e632ec9f95:4b91d49cac39", "words": "85869e059c", "content": "af6aeaa821", "at": 146}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:06509b0817e3:70d388712f66", "words": "e32f2214df", "content": "98766efeb7", "at": 147}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6ddeef59b9df:91ef263089cc", "words": "cc6992246a", "content": "a96dbb6dd9", "at": 148}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:cc7f043f68a1:0574568b7987", "words": "f0249950d4", "content": "4b90d1efdd", "at": 149}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4b7f7a670bdc:16f3912131b3", "words": "2da9783623", "content": "37ed67927b", "at": 150}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:6fb8823a91dd:70d388712f66", "words": "0c5dd58dd8", "content": "58b28b58f5", "at": 151}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1a67ef1a2987:55e56ad28534", "words": "ec63990d75", "content": "63304d114f", "at": 152}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:77b837901652:ad17bb11a956", "words": "38b174c53a", "content": "009b629713", "at": 153}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:c6e3bd96ad62:2c66e9490fde", "words": "ec97575593", "content": "e7819dbf1e", "at": 80}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4983a209bc3f:8a77b4b1e488", "words": "bd958a0b0f", "content": "5fcec31a78", "at": 103}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:29633419c04b:2c66e9490fde", "words": "94421769f0", "content": "21a8f68659", "at": 166}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:561a790dd7e2:0a2f1ea5e290", "words": "fb8be3f1b3", "content": "649d5ae69c", "at": 167}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:9109e5033af5:88d30c2c410f", "words": "8be2771a3e", "content": "00bb943125", "at": 168}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:203ce7337aed:c58521492bc9", "words": "cb620be663", "content": "e495710112", "at": 169}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:8f9f0823279b:330996ae64cb", "words": "0fdf5ed9a3", "content": "246f05fa7b", "at": 170}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2b94a15c69fe:c521e0d9f434", "words": "a72e0da0e1", "content": "cf167612d0", "at": 171}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2411cc69b9ee:002edf883b50", "words": "4998831195", "content": "af560d7882", "at": 172}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:d15d47d99945:ad17bb11a956", "words": "e78c6db062", "content": "3d458cf84b", "at": 173}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:65d1e9d832ca:330996ae64cb", "words": "f94a38f541", "content": "60578e1193", "at": 174}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:3aa981dd4616:c38c5a4ea1b8", "words": "cb8fbc9b15", "content": "88bbd1ab4c", "at": 175}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e7f5645c0158:84eacf80b8c4", "words": "ffb8f4d33e", "content": "9ce2651157", "at": 176}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:4c9e3914cc25:c90a15e67017", "words": "7459efee22", "content": "b1972c0b31", "at": 177}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:51a4960a5a3c:c38c5a4ea1b8", "words": "6c2ef8977b", "content": "d7e740a969", "at": 178}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:751bfc0c18c6:6500b8f90c07", "words": "a3d9528600", "content": "14e65aed6b", "at": 179}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:858ece22901d:0a2f1ea5e290", "words": "9e5a188c25", "content": "a95de5dbc4", "at": 180}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:367939558ec4:70d388712f66", "words": "70d8a4211a", "content": "40cfe6457e", "at": 181}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:1804101d3207:e84afe1f9ba6", "words": "40a572bff2", "content": "ca7b0a0edc", "at": 182}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b07ab70931b3:55e56ad28534", "words": "32e1cecbbe", "content": "5103f35f46", "at": 183}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:ca096883e69c:505a5f9daa98", "words": "593ae547c5", "content": "2e9265a8bf", "at": 184}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:2ce05999d093:2c66e9490fde", "words": "b8d2917f25", "content": "30f2049165", "at": 185}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a159b77c8374:747114082567", "words": "08a37e4585", "content": "404bb74997", "at": 186}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:a1c13268c936:c90a15e67017", "words": "3d4834bb08", "content": "48651410d8", "at": 187}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f0799d0459d0:e202f47e1b60", "words": "c95ecc937e", "content": "b5b2efd2cb", "at": 188}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f2ab6a390de2:b6580e3e247e", "words": "f77b895293", "content": "4650712dcd", "at": 189}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:f35d05dceb23:2c66e9490fde", "words": "4fb8eec689", "content": "5b23f65826", "at": 190}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:bd4b7fb7d3a6:747114082567", "words": "a5de3984ae", "content": "ee26aba703", "at": 191}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:e46b7fd48232:9cb94380b701", "words": "5b8d63175a", "content": "0bff676502", "at": 192}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:b671c5855f12:002edf883b50", "words": "527541933b", "content": "66335d95a9", "at": 193}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:33412746665c:4b91d49cac39", "words": "ce8a296604", "content": "ced7db2a5c", "at": 194}
# nluaug: {"corpus": "nlu", "language": "en", "source_id": "NAME:51d8c9ad1b28:0574568b7987", "words": "a57f47f3c8", "content": "caccefa2b0", "at": 195}
