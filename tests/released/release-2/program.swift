// Uses all that release 2's Swift package makes public:  program FUNCTIONS.soda GERMAN.soda
// It prints the lines of bindings.txt.
import Foundation
import Soda

func percent(_ share: Float) -> Int { Int((100 * share).rounded()) }
func line(_ parts: Any?...) -> String { parts.map { $0.map { "\($0)" } ?? "-" }.joined(separator: " ") }

func text(of value: Resolved?) -> String {
  line(value?.kind.rawValue, value?.number.map { String(Int($0)) } ?? value?.iso, value?.unit)
}

func text(of argument: Argument) -> String {
  switch argument {
  case .null: "-"
  case .bool: line(argument.bool)
  case .number: argument.int.map(String.init) ?? line(argument.number)
  case .string: line(argument.string)
  case .array: argument.array!.map { text(of: $0) }.joined(separator: ",")
  case .object: line(argument.object)
  }
}

func show(_ parse: Parse) {
  let best: RankedIntent = parse.ranking[0]
  print(line("parse", parse.intent, percent(parse.confidence), parse.isRejected, best.intent, percent(best.confidence)))
  for slot: Slot in parse.slots {
    precondition(parse.slot(slot.name) != nil)
    let said = line(slot.text, parse.text[slot.range], slot.value)
    print(line("slot", slot.name, slot.role, said, text(of: slot.resolved), percent(slot.confidence), slot.isNegated))
  }
  if let call: Call = parse.call {
    precondition(try! call.decode(as: [String: Argument].self) == call.arguments)
    for name in call.arguments.keys.sorted() { print(line("argument", call.name, name, text(of: call.arguments[name]!))) }
    for name in call.missing { print(line("missing", name)) }
  }
  parse.then.forEach(show)
}

func showError(_ attempt: () throws -> Any) {
  do {
    _ = try attempt()
    print("no error")
  } catch {
    let error = error as! SodaError
    precondition(error.message == error.description && error.message == error.errorDescription)
    switch error {
    case .model: print("error model")
    case .damagedModel: print("error damaged")
    case .newerModel: print("error newer")
    case .text: print("error text")
    case .setting: print("error setting")
    }
  }
}

var functionsFile = try Data(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]))
let functions = try Parser(data: functionsFile)
let german = try Parser(contentsOf: URL(fileURLWithPath: CommandLine.arguments[2]))
let now = try Date("2026-03-11T14:20:05Z", strategy: .iso8601)
let zone = TimeZone(secondsFromGMT: 0)!
let kinds: [Kind] = [.number, .ordinal, .percent, .duration, .time, .date, .money, .quantity, .interval, .recurrence]
precondition(Set(kinds).isSubset(of: Kind.allCases) && Prefer.past != Prefer.future)

print(line("model", german.fingerprint, percent(german.threshold), german.intents.joined(separator: " ")))
for slot: Parser.SlotLabel in german.slots { print(line("label", slot.name, slot.role, slot.kind, slot.prefer)) }
show(try functions.parse("turn on the kitchen lights and set a timer for ten minutes"))
show(try functions.parse("switch the lights off except in the kitchen"))
show(try functions.parse("put milk and eggs on the shopping list"))
show(try functions.parse("don't turn off the bedroom lights"))
show(try functions.parse("ten minutes", intents: ["set_timer"], expect: "minutes", threshold: 0.5))
let earlier = try german.withValues([ValueList("person", ["Ida"])]).withValues([ValueList("person", [(text: "Ida", value: "")])])
show(try earlier.withValues([ValueList("person", ["Udo": "id-17"], closed: true)]).parse("überweise 1.200 Euro an Udo"))
show(try german.parse("was habe ich am Dienstag ausgegeben", now: now, timeZone: zone, prefer: .future))
print(line("value", text(of: try german.resolve("2.499 Euro", as: .money, now: now, timeZone: zone, prefer: .future))))
print(line("value", text(of: try Resolved("an hour", as: .duration, now: now, timeZone: zone, prefer: .past))))
showError { try Parser(resource: "none.soda", in: .main) }
functionsFile[100] ^= 1
showError { [functionsFile] in try Parser(data: functionsFile) }
showError { try functions.parse(String(repeating: "a ", count: 2000)) }
showError { try functions.parse("yes", intents: ["unknown"]) }
