import CSoda
import Foundation

/// The kinds of typed value that a slot can hold.
public enum Kind: String, CaseIterable, Codable, Sendable {
  case number, ordinal, percent, duration, time, date, money, quantity, interval, recurrence

  fileprivate var core: soda_kind {
    switch self {
    case .number: SODA_KIND_NUMBER
    case .ordinal: SODA_KIND_ORDINAL
    case .percent: SODA_KIND_PERCENT
    case .duration: SODA_KIND_DURATION
    case .time: SODA_KIND_TIME
    case .date: SODA_KIND_DATE
    case .money: SODA_KIND_MONEY
    case .quantity: SODA_KIND_QUANTITY
    case .interval: SODA_KIND_INTERVAL
    case .recurrence: SODA_KIND_RECURRENCE
    }
  }
}

/// A typed value. It has either a number or text, according to its kind.
public struct Resolved: Decodable, Hashable, Sendable {
  public let kind: Kind
  /// ISO 4217 for money, and CLDR's name for a quantity's unit. Nil if none was said.
  public let unit: String?
  private let value: Argument

  /// For a number, an ordinal, a percentage, money or a quantity; seconds for a duration.
  public var number: Double? { value.number }

  /// ISO 8601 for a time, a date or an interval; an RFC 5545 rule for a recurrence.
  public var iso: String? { value.string }
}

extension Resolved {
  /// The value that all of an English `text` has, with no model. Nil if it has no certain one.
  ///
  /// Other languages and the names of currencies come with a model: see ``Parser/resolve(_:as:now:timeZone:prefer:)``.
  public init?(
    _ text: String, as kind: Kind, now: Date = Date(), timeZone: TimeZone = .current, prefer: Prefer = .future
  ) throws {
    guard kind != .money else {
      throw SodaError.setting("Only a model with a slot for money knows the currencies. Call its parser's resolve.")
    }
    try self.init(text, as: kind, language: soda_string(), now: LocalTime(now, in: timeZone), prefer: prefer)
  }

  init?(_ text: String, as kind: Kind, language: soda_string, now: LocalTime, prefer: Prefer) throws {
    var found = soda_typed_value()
    found.size = MemoryLayout<soda_typed_value>.size
    var moment = now.core
    let preference = UInt32((prefer == .past ? SODA_PREFER_PAST : SODA_PREFER_FUTURE).rawValue)
    let status = soda_resolve(language, UInt32(kind.core.rawValue), text, text.utf8.count, &moment, preference, &found)
    try SodaError.check(status)
    if found.kind == SODA_KIND_NONE.rawValue { return nil }

    let iso = withUnsafeBytes(of: found.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
    self.kind = kind
    unit = found.unit.map { String(cString: $0) }
    value = iso.isEmpty ? .number(found.number) : .string(iso)
  }
}
