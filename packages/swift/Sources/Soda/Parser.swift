import Foundation

/// Finds the intent and slots of sentences, with a model from `soda export --native`.
///
/// Copies share the model, and any number of tasks may parse at once. Every failure is a ``SodaError``.
public struct Parser: Sendable {
  /// A slot that the model can find.
  public struct SlotLabel: Decodable, Hashable, Sendable {
    public let name: String
    public let role: String?
    public let kind: Kind?
    /// `.past` for a slot that was trained to mean the last "Friday", and otherwise nil.
    public let prefer: Prefer?
  }

  private struct Description: Decodable {
    let format: String
    let fingerprint: String
    let threshold: Float
    let intents: [String]
    let slots: [SlotLabel]
  }

  private let model: Model
  private let description: Description
  private var lists: [String: ValueList] = [:]  // by slot
  private var values: ValueIndex?

  /// Copies a file to memory, so it may then be replaced or deleted.
  public init(contentsOf file: URL) throws {
    // Data would fetch any other URL from the network.
    guard file.isFileURL else { throw SodaError.model("\(file): This is not a file. Download the model first.") }
    let data: Data
    do {
      data = try Data(contentsOf: file)
    } catch {
      throw SodaError.model("\(file.path): The file cannot be read (\(error.localizedDescription)).")
    }
    try self.init(data: data, name: file.path)
  }

  /// Loads a file of the app, such as "model.soda".
  public init(resource name: String, in bundle: Bundle = .main) throws {
    guard let file = bundle.url(forResource: name, withExtension: nil) else {
      throw SodaError.model("\(name): There is no such resource. Add the export to the app's target.")
    }
    try self.init(contentsOf: file)
  }

  /// Copies the bytes.
  public init(data: Data) throws {
    try self.init(data: data, name: "The given bytes")
  }

  private init(data: Data, name: String) throws {
    model = try Model(data: data, name: name)
    description = try JSONDecoder().decode(Description.self, from: model.describe())
    guard description.format == "soda" else {
      throw SodaError.model("\(name): Swift runs only .soda exports. Make one with 'soda export --native'.")
    }
  }

  public var intents: [String] { description.intents }

  /// A slot with two roles is here twice.
  public var slots: [SlotLabel] { description.slots }

  /// A sentence whose best intent has less confidence than this is rejected.
  public var threshold: Float { description.threshold }

  /// The same for a training folder and all of its exports, as `soda inspect` shows it.
  public var fingerprint: String { description.fingerprint }

  /// Parses one sentence.
  ///
  /// - Parameters:
  ///   - text: At most 16 KiB and 1,024 tokens.
  ///   - intents: Limits the choice and the ranking to these. Confidences are not rescaled.
  ///   - expect: The slot, or "slot:role", that the app has just asked for, so that a bare answer fills it.
  ///   - threshold: Takes the place of the model's own. 0 rejects nothing.
  ///   - now: The moment that dates and times are relative to.
  ///   - timeZone: The user's, in which `now` is read.
  ///   - prefer: Whether "Friday" is the next or the last, in place of each slot's own choice.
  /// - Returns: The sentence's first command, with any others in ``Parse/then``.
  /// - Throws: ``SodaError/text(_:)`` or ``SodaError/setting(_:)``.
  public func parse(
    _ text: String,
    intents: [String]? = nil,
    expect: String? = nil,
    threshold: Float? = nil,
    now: Date = Date(),
    timeZone: TimeZone = .current,
    prefer: Prefer? = nil
  ) throws -> Parse {
    try SodaError.checkLength(of: text)
    let request = JSON(fields: [
      ("text", JSON(text)),
      ("offsets", JSON("utf16")),
      ("intents", intents.map { JSON(items: $0.map { JSON($0) }) }),
      ("expect", expect.map { JSON($0) }),
      ("threshold", threshold.map { JSON($0) }),
      ("now", JSON(LocalTime(now, in: timeZone).text)),
      ("prefer", prefer.map { JSON($0.rawValue) }),
    ])
    let reply = try JSONDecoder().decode(Parse.Reply.self, from: model.parse(request, values: values))
    return Parse(reply, of: text)
  }

  /// A parser that also knows these values, in place of any that this one has for the same slots.
  public func withValues(_ added: [ValueList]) throws -> Parser {
    var parser = self
    for list in added { parser.lists[list.slot] = list }
    let sorted = parser.lists.values.sorted { $0.slot < $1.slot }
    parser.values = try model.index(JSON(items: sorted.map(\.request)))
    return parser
  }

  /// The value that all of `text` has in the model's language, or nil if it has no certain one.
  ///
  /// A model carries words only for the kinds that its slots have, so another kind is an error.
  public func resolve(
    _ text: String, as kind: Kind, now: Date = Date(), timeZone: TimeZone = .current, prefer: Prefer = .future
  ) throws -> Resolved? {
    guard slots.contains(where: { $0.kind == kind }) else {
      throw SodaError.setting("The model has no slot of the kind '\(kind)', and so no words for it.")
    }
    return try model.withLanguage {
      try Resolved(text, as: kind, language: $0, now: LocalTime(now, in: timeZone), prefer: prefer)
    }
  }
}
