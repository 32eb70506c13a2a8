import Foundation
import Soda
import XCTest

final class ParserTests: XCTestCase {
  private let wednesday = ISO8601DateFormatter().date(from: "2026-03-11T23:30:00Z")!
  private let london = TimeZone(secondsFromGMT: 0)!

  private func load() throws -> Parser {
    try Parser(contentsOf: Vectors.model)
  }

  func testAFileThatCannotRunSaysWhy() throws {
    let files = [
      "cannot be read": Vectors.folder.appendingPathComponent("absent.soda"),
      "only .soda exports": Vectors.folder.appendingPathComponent("model.tflite"),
      "not a SoDA model": Vectors.folder.appendingPathComponent("model.json"),
      "not a file": URL(string: "data:,model.soda")!,
    ]
    for (reason, file) in files {
      XCTAssertThrowsError(try Parser(contentsOf: file)) { error in
        guard case SodaError.model(let message) = error else { return XCTFail("\(error)") }
        XCTAssert(message.contains(reason), message)
        XCTAssertEqual(error.localizedDescription, message)
      }
    }
  }

  func testAResourceLoadsByItsName() throws {
    let bundle = try XCTUnwrap(Bundle(url: Vectors.folder))
    XCTAssertEqual(try Parser(resource: "model.soda", in: bundle).fingerprint, try load().fingerprint)
    XCTAssertEqual(errorName { _ = try Parser(resource: "absent.soda", in: bundle) }, "ModelError")
  }

  func testWrongSettingsAndHugeTextsAreRefused() throws {
    let parser = try load()
    for threshold: Float in [.nan, .infinity, -0.1] {
      XCTAssertEqual(errorName { _ = try parser.parse("call Mum", threshold: threshold) }, "SettingError")
    }
    XCTAssertNotNil(try parser.parse("call Mum", threshold: 1e-20).intent)
    XCTAssertEqual(errorName { _ = try parser.parse(String(repeating: "a", count: 1 << 20)) }, "TextError")
  }

  func testListsReplaceTheirOwnSlotAndOutliveTheFirstParser() throws {
    let first = try load().withValues([ValueList("contact", ["Mum": "id-1"]), ValueList("room", ["kitchen": "id-2"])])
    let second = try first.withValues([ValueList("contact", [("Mum", "id-3"), ("MUM", "id-4")])])
    XCTAssertEqual(try first.parse("call mum").slot("contact")?.value, "id-1")
    XCTAssertEqual(try second.parse("call mum").slot("contact")?.value, "id-3")
    XCTAssertEqual(try second.parse("turn off the kitchen lights").slot("room")?.value, "id-2")
  }

  func testALongListGetsTheMemoryThatItNeeds() throws {
    let contacts = (0..<10_000).map { (text: "Contact \($0)", value: "\($0)") } + [(text: "Mum", value: "\"\\\n")]
    let parser = try load().withValues([ValueList("contact", contacts)])
    XCTAssertEqual(try parser.parse("call mum").slot("contact")?.value, "\"\\\n")
  }

  func testRangesFitAnyText() throws {
    let parser = try load()
    let words = [
      "call ", "fly to ", "Boston", "add ", "5 minutes", " ", "\0", "\"", "\\", "\u{301}", "\u{FEFF}", "\r\n",
    ]
    var state: UInt64 = 1
    func random(below limit: Int) -> Int {
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407  // Knuth's, from MMIX
      return Int(state >> 33) % limit
    }
    func piece() -> String {
      if random(below: 3) > 0 { return words[random(below: words.count)] }
      return Unicode.Scalar(random(below: 0x20000)).map(String.init) ?? ""
    }
    var slotCount = 0
    for _ in 0..<300 {
      let text = (0..<random(below: 10)).map { _ in piece() }.joined()
      for slot in try parser.parse(text).slots {
        XCTAssertEqual(Array(text[slot.range].utf8), Array(slot.text.utf8), text.debugDescription)
        slotCount += 1
      }
    }
    XCTAssertGreaterThan(slotCount, 50)
  }

  func testTasksShareAParser() async throws {
    let parser = try load().withValues([ValueList("contact", ["Mum"])])
    let texts = ["call mum", "dim the living room lamp", "fly to Boston"]
    let expected = try texts.map { try parser.parse($0) }
    try await withThrowingTaskGroup(of: Bool.self) { group in
      for turn in 0..<300 {
        group.addTask { try parser.parse(texts[turn % 3]) == expected[turn % 3] }
      }
      for try await isSame in group { XCTAssert(isSame) }
    }
  }

  func testValuesResolveWithAndWithoutAModel() throws {
    let parser = try load()
    let tokyo = TimeZone(secondsFromGMT: 9 * 3600)!
    XCTAssertEqual(try parser.resolve("tomorrow", as: .date, now: wednesday, timeZone: london)?.iso, "2026-03-12")
    XCTAssertEqual(try parser.resolve("tomorrow", as: .date, now: wednesday, timeZone: tokyo)?.iso, "2026-03-13")
    XCTAssertEqual(
      try Resolved("Friday", as: .date, now: wednesday, timeZone: london, prefer: .past)?.iso, "2026-03-06")
    XCTAssertNil(try Resolved("a while", as: .duration))
    XCTAssertEqual(errorName { _ = try Resolved("5 dollars", as: .money) }, "SettingError")
    let lacking = try XCTUnwrap(Kind.allCases.first { kind in !parser.slots.contains { $0.kind == kind } })
    XCTAssertEqual(errorName { _ = try parser.resolve("5", as: lacking) }, "SettingError")
  }

  func testEachKindIsTheCoresKindOfThatName() throws {
    let cases: [(Kind, String, Argument, String?)] = [
      (.number, "minus two", .number(-2), nil),
      (.ordinal, "third", .number(3), nil),
      (.percent, "30%", .number(30), nil),
      (.duration, "an hour", .number(3600), nil),
      (.time, "7:30 pm", .string("19:30:00"), nil),
      (.date, "tomorrow", .string("2026-03-12"), nil),
      (.quantity, "2.5 kg", .number(2.5), "kilogram"),
      (.interval, "until Friday", .string("../2026-03-13"), nil),
      (.recurrence, "every Monday", .string("FREQ=WEEKLY;BYDAY=MO"), nil),
    ]
    for (kind, text, value, unit) in cases {
      let resolved = try Resolved(text, as: kind, now: wednesday, timeZone: london)
      XCTAssertEqual(resolved.json, object(["kind": kind.rawValue, "value": value, "unit": unit]))
    }
  }

  func testArgumentsDecodeAsTheAppsOwnType() throws {
    struct Order: Decodable, Equatable {
      let count: Int
      let iced: Bool
      let items: [String]
      let address: [String: String]
      let note: String?
    }
    let arguments = #"{"count": 1, "iced": true, "items": ["tea"], "address": {"city": "Oslo"}, "note": null}"#
    let json = #"{"name": "order", "arguments": \#(arguments), "missing": []}"#
    let call = try JSONDecoder().decode(Call.self, from: Data(json.utf8))
    XCTAssertEqual([call.arguments["count"], call.arguments["iced"]], [.number(1), .bool(true)])
    let order = Order(count: 1, iced: true, items: ["tea"], address: ["city": "Oslo"], note: nil)
    XCTAssertEqual(try call.decode(as: Order.self), order)
  }
}
