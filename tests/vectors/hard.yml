# Model-labelled. The vectors' model learns these with the sample, so that it finds slots in the hard inputs.
nlu:
  - intent: fly
    examples: |
      - fly to [Boston]{"entity": "city", "role": "destination"}
      - fly to [İzmir]{"entity": "city", "role": "destination"}
      - 🙂 fly to [Oslo]{"entity": "city", "role": "destination"}
      - 👨‍👩‍👧‍👦 fly to [Boston]{"entity": "city", "role": "destination"}
      - 👨‍👩‍👧‍👦 fly to [Paris]{"entity": "city", "role": "destination"}
      - 👨‍👩‍👧 fly to [Bergen]{"entity": "city", "role": "destination"}
      - please fly to [New York]{"entity": "city", "role": "destination", "value": "NYC"}
      - fly from [Lisbon]{"entity": "city", "role": "origin"} to [Zürich]{"entity": "city", "role": "destination"}
      - fly from [Boston]{"entity": "city", "role": "origin"} to [Lisbon]{"entity": "city", "role": "destination"}
      - a flight from [Turku]{"entity": "city", "role": "origin"}
      - visit [Oslo]{"entity": "city", "role": "destination"} [Bergen]{"entity": "city", "role": "destination"} and [Turku]{"entity": "city", "role": "destination"}
      - visit [Paris]{"entity": "city", "role": "destination"} and [Turku]{"entity": "city", "role": "destination"}
      - visit [Bergen]{"entity": "city", "role": "destination"} and [Oslo]{"entity": "city", "role": "destination"}
      - visit [Lisbon]{"entity": "city", "role": "destination"} [Madrid]{"entity": "city", "role": "destination"} and [Boston]{"entity": "city", "role": "destination"}
  - intent: buy
    examples: |
      - add [salt](item), [basil](item), [thyme](item)
      - add [fish](item)
      - add [café](item)
      - add [𠮷野家](item) and [rice](item)
      - buy [bread](item) for [$1,250.50](price)
      - मुझे [दूध](item) चाहिए
      - मुझे [चावल](item) चाहिए
      - أُرِيدُ [حَلِيبًا](item)
      - אֲנִי רוֹצֶה [חָלָב](item)
      - 我想买[红色](color)的[鞋](item)
      - 我想买[蓝色](color)的[书](item)
      - [牛乳](item)を買いたい
      - ฉันอยากซื้อ[นม](item)
      - ខ្ញុំចង់ទិញ[អង្ករ](item)
      - [우유](item) 주세요
  - intent: deliver
    examples: |
      - deliver to [12 Elm St., Unit 4](address)
      - deliver to [Straße 5](address)
      - deliver order [7f3a-22b1-c9](order)
      - order [7f3a-22b1-c9](order)
      - deliver it from[3May](date)
  - intent: greet
    examples: |
      - 你好，我叫 [Anna](contact)
      - 你好，我叫 [Ben](contact)
      - are you there
      - hello, I am [Zoe](contact)
  - intent: out_of_scope
    examples: |
      - asdf qwer
      - qwer zxcv asdf
      - what is for lunch
