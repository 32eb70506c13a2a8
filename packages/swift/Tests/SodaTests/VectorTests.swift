import Foundation
import Soda
import XCTest

final class VectorTests: XCTestCase {
  private let tokyo = TimeZone(secondsFromGMT: 9 * 3600)!

  func testTheDescription() throws {
    let parser = try Parser(contentsOf: Vectors.model)
    let slots = parser.slots.map { object(["name": $0.name, "role": $0.role, "kind": $0.kind?.rawValue]) }
    let described = object([
      "fingerprint": parser.fingerprint, "threshold": parser.threshold, "intents": parser.intents, "slots": slots,
    ])
    XCTAssertEqual(described, try JSONDecoder().decode(Argument.self, from: Vectors.bytes("model.json")))
  }

  func testEveryParseToTheLastBit() throws {
    let parser = try Parser(contentsOf: Vectors.model)
    let lines = try Vectors.lines("parses.jsonl")
    XCTAssertGreaterThan(lines.count, 80)
    for line in lines {
      let about = "\(line["text"]!)"
      if let error = line["error"] {
        XCTAssertEqual(errorName { _ = try answer(line, with: parser) }, error.string, about)
        continue
      }
      let parse = try answer(line, with: parser)
      XCTAssertEqual(parse.json, line["parse"], about)
      for command in [parse] + parse.then {
        XCTAssertEqual(command.text, text(of: line))
        XCTAssertEqual(command.slots.map { String(command.text[$0.range]) }, command.slots.map(\.text), about)
      }
    }
  }

  func testEverySpoiledFileIsRefused() throws {
    let lines = try Vectors.lines("refusals.jsonl")
    XCTAssertGreaterThan(lines.count, 10)
    for line in lines {
      let whole = try line["model"]?.string.map(Vectors.bytes) ?? Data()
      let digits = Array(line["insert"]!.string!)
      let inserted = stride(from: 0, to: digits.count, by: 2).map { UInt8(String(digits[$0...$0 + 1]), radix: 16)! }
      var file = Data(whole.prefix(line["keep"]!.int!))
      file.append(contentsOf: inserted)
      file.append(contentsOf: whole.dropFirst(line["resume"]!.int!))
      XCTAssertEqual(errorName { _ = try Parser(data: file) }, line["error"]?.string, "\(line["about"]!)")
    }
  }

  private func text(of line: Argument) -> String {
    String(repeating: line["text"]!.string!, count: line["repeat"]?.int ?? 1)
  }

  private func answer(_ line: Argument, with parser: Parser) throws -> Parse {
    let lists = line["values"]?.object?.map { slot, values in
      let closed = line["closed"]?.strings?.contains(slot) ?? false
      if let texts = values.strings { return ValueList(slot, texts, closed: closed) }
      return ValueList(slot, values.object!.compactMapValues(\.string), closed: closed)
    }
    return try (lists.map(parser.withValues) ?? parser).parse(
      text(of: line),
      intents: line["intents"]?.strings,
      expect: line["expect"]?.string,
      threshold: line["threshold"]?.number.map { Float($0) },
      now: ISO8601DateFormatter().date(from: line["now"]!.string! + "+09:00")!,
      timeZone: tokyo,
      prefer: line["prefer"]?.string.map { Prefer(rawValue: $0)! })
  }
}
