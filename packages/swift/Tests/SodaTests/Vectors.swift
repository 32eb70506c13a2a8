import Foundation
import Soda

/// The files of tests/vectors. Their JSON is read as `Argument`s, which compare field by field.
enum Vectors {
  static let folder = (0..<5)
    .reduce(URL(fileURLWithPath: #filePath)) { path, _ in path.deletingLastPathComponent() }
    .appendingPathComponent("tests/vectors")
  static let model = folder.appendingPathComponent("model.soda")

  static func bytes(_ name: String) throws -> Data {
    try Data(contentsOf: folder.appendingPathComponent(name))
  }

  /// Without the lines that have a lone surrogate, which no String can hold. The files escape no other surrogate.
  static func lines(_ name: String) throws -> [Argument] {
    try bytes(name).split(separator: UInt8(ascii: "\n"))
      .filter { $0.range(of: Data("\\ud".utf8)) == nil }
      .map { try JSONDecoder().decode(Argument.self, from: Data($0)) }
  }
}

/// What is written in the form of tests/vectors.
protocol Vector {
  var json: Argument { get }
}

func object(_ fields: [String: any Vector]) -> Argument {
  .object(fields.mapValues(\.json))
}

extension Argument: Vector {
  var json: Argument { self }
  var strings: [String]? { array?.compactMap(\.string) }

  subscript(name: String) -> Argument? { object?[name] }
}

extension String: Vector {
  var json: Argument { .string(self) }
}

extension Bool: Vector {
  var json: Argument { .bool(self) }
}

extension Int: Vector {
  var json: Argument { .number(Double(self)) }
}

extension Float: Vector {
  var json: Argument { .number(Double(self)) }
}

extension Array: Vector where Element: Vector {
  var json: Argument { .array(map(\.json)) }
}

extension Optional: Vector where Wrapped: Vector {
  var json: Argument { self?.json ?? .null }
}

extension Call: Vector {
  var json: Argument { object(["name": name, "arguments": Argument.object(arguments), "missing": missing]) }
}

extension Resolved: Vector {
  var json: Argument {
    object(["kind": kind.rawValue, "value": number.map(Argument.number) ?? iso.json, "unit": unit])
  }
}

extension Parse: Vector {
  var json: Argument {
    object([
      "intent": intent, "confidence": confidence, "rejected": isRejected,
      "ranking": ranking.map { object(["intent": $0.intent, "confidence": $0.confidence]) },
      "slots": slots.map(json(of:)), "call": call, "then": then,
    ])
  }

  private func json(of slot: Slot) -> Argument {
    func offsets<View: Collection>(in view: View) -> [Int] where View.Index == String.Index {
      [slot.range.lowerBound, slot.range.upperBound].map { view.distance(from: view.startIndex, to: $0) }
    }
    return object([
      "name": slot.name, "role": slot.role, "text": slot.text, "value": slot.value, "resolved": slot.resolved,
      "confidence": slot.confidence, "negated": slot.isNegated,
      "utf8": offsets(in: text.utf8), "utf16": offsets(in: text.utf16), "code_points": offsets(in: text.unicodeScalars),
    ])
  }
}

/// The name that the vectors have for what `body` throws.
func errorName(of body: () throws -> Void) -> String? {
  do {
    try body()
    return nil
  } catch {
    switch error as? SodaError {
    case .model: return "ModelError"
    case .damagedModel: return "DamagedModelError"
    case .newerModel: return "NewerModelError"
    case .text: return "TextError"
    case .setting: return "SettingError"
    case nil: return "\(error)"
    }
  }
}
