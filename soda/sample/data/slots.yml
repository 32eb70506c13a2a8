# In Snips YAML: the kinds of the typed slots, and values beyond those in train.jsonl.
---
type: intent
name: set_light
slots:
  - {name: brightness, entity: snips/percentage}
utterances:
  - put the brightness on [brightness](85 percent)
---
type: intent
name: set_temperature
slots:
  - {name: temperature, entity: snips/number}
utterances:
  - change the thermostat to [temperature](twenty six)
---
type: intent
name: set_volume
slots:
  - {name: volume, entity: snips/number}
utterances:
  - make the volume [volume](8)
---
type: intent
name: set_timer
slots:
  - {name: duration, entity: snips/duration}
utterances:
  - start a timer for [duration](thirteen minutes)
---
type: intent
name: set_alarm
slots:
  - {name: time, entity: snips/time}
  - {name: date, entity: snips/date}
utterances:
  - set my alarm for [time](6:15 am) on [date](Tuesday)
---
type: intent
name: pick_track
slots:
  - {name: position, entity: snips/ordinal}
utterances:
  - skip to the [position](fourteenth) song
---
type: entity
name: room
values:
  - [living_room, living room, lounge, sitting room, front room, family room]
  - [bathroom, washroom, restroom]
  - [basement, cellar]
  - [attic, loft]
  - [garden, yard, backyard]
  - [laundry_room, laundry room, utility room]
  - [guest_room, guest room, spare room]
  - balcony
  - pantry
  - playroom
  - conservatory
  - den
---
type: entity
name: device
values:
  - [air_conditioner, air conditioner, aircon]
  - [washing_machine, washing machine, washer]
  - [table_lamp, table lamp]
  - [night_light, night light]
  - dryer
  - projector
  - radiator
  - toaster
  - vacuum
---
type: entity
name: color
values: [cyan, magenta, lime, indigo, lavender, crimson, coral, peach, silver, daylight]
---
type: entity
name: genre
values: [funk, indie, opera, salsa, house, gospel, ambient, rap, R&B, K-pop, bluegrass, electronic]
---
type: entity
name: city
values:
  [Amsterdam, Athens, Bangkok, Boston, Cairo, Dublin, Hong Kong, Istanbul, Lagos, Los Angeles, Manchester, Mexico City,
   Seattle, Seoul, São Paulo, Vienna, Warsaw, Zürich]
---
type: entity
name: artist
values:
  [ABBA, Aretha Franklin, Arctic Monkeys, Bach, BTS, David Bowie, Drake, Dua Lipa, Ed Sheeran, Johnny Cash, Madonna,
   Metallica, Pink Floyd, Prince, Rihanna, the Rolling Stones]
---
type: entity
name: contact
values:
  [Aisha, Ben, Carlos, Daniel Kim, Elena, Faith, George, Hannah Lee, Ivan, Jack, Kate, Liam, Lucy, Miguel Santos, Noah,
   Omar, Penny, Ray, Sam, Sofia Rossi, Victor, Zoe, my wife, my husband, the doctor]
