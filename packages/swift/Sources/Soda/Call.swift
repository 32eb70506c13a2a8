import Foundation

/// A parse as the call of a function. With nothing missing, it is valid under the function's schema.
public struct Call: Codable, Hashable, Sendable {
  public let name: String
  public let arguments: [String: Argument]
  /// The required parameters that have no value. Ask for one, and parse the answer with `expect`.
  public let missing: [String]

  /// The arguments as a type of the app's own, with a property for each parameter. Throws a `DecodingError`.
  public func decode<Arguments: Decodable>(as type: Arguments.Type) throws -> Arguments {
    try JSONDecoder().decode(type, from: JSONEncoder().encode(arguments))
  }
}

/// A value of JSON.
public enum Argument: Hashable, Sendable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([Argument])
  case object([String: Argument])

  public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  public var number: Double? { if case .number(let value) = self { value } else { nil } }
  /// Nil unless it is a whole number.
  public var int: Int? { number.flatMap { Int(exactly: $0) } }
  public var string: String? { if case .string(let value) = self { value } else { nil } }
  public var array: [Argument]? { if case .array(let value) = self { value } else { nil } }
  public var object: [String: Argument]? { if case .object(let value) = self { value } else { nil } }
}

extension Argument: Codable {
  public init(from decoder: any Decoder) throws {
    let json = try decoder.singleValueContainer()
    if json.decodeNil() {
      self = .null
    } else if let value = try? json.decode(String.self) {
      self = .string(value)
    } else if let value = try? json.decode(Bool.self) {
      self = .bool(value)
    } else if let value = try? json.decode(Double.self) {
      self = .number(value)
    } else if let value = try? json.decode([Argument].self) {
      self = .array(value)
    } else {
      self = .object(try json.decode([String: Argument].self))
    }
  }

  public func encode(to encoder: any Encoder) throws {
    var json = encoder.singleValueContainer()
    switch self {
    case .null: try json.encodeNil()
    case .bool(let value): try json.encode(value)
    case .number(let value): try json.encode(value)
    case .string(let value): try json.encode(value)
    case .array(let value): try json.encode(value)
    case .object(let value): try json.encode(value)
    }
  }
}
