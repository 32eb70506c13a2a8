/// What a sentence's first command means. ``then`` has any others.
public struct Parse: Hashable, Sendable {
  /// The caller's whole text, also for a later command.
  public let text: String
  /// Nil for a rejected sentence, a sentence without words, and a model without intents.
  public let intent: String?
  /// Of the first intent in the ranking, or 0 if there is none.
  public let confidence: Float
  /// Whether the best intent is below the threshold. The ranking and the slots stay.
  public let isRejected: Bool
  /// Best first, and at most five.
  public let ranking: [RankedIntent]
  /// In the sentence's order.
  public let slots: [Slot]
  /// The intent and slots as the call of a function. Nil if there is no intent.
  public let call: Call?
  /// The sentence's later commands, usually none. They have no later ones of their own.
  public let then: [Parse]

  /// The first slot of this name, in any role.
  public func slot(_ name: String) -> Slot? {
    slots.first { $0.name == name }
  }
}

public struct RankedIntent: Decodable, Hashable, Sendable {
  public let intent: String
  public let confidence: Float
}

/// A part of a sentence that fills a slot.
public struct Slot: Hashable, Sendable {
  public let name: String
  /// Such as "destination", for the city that is one.
  public let role: String?
  /// The caller's own `sentence[range]`.
  public let text: String
  /// The canonical form from the synonyms or a ``ValueList``, or else the text.
  public let value: String
  /// Nil if the slot has no kind, or its text could not be resolved.
  public let resolved: Resolved?
  /// In the string that was parsed, which is also ``Parse/text``.
  public let range: Range<String.Index>
  /// That this exact span is this slot.
  public let confidence: Float
  /// Whether the user ruled this value out, as in "except the kitchen".
  public let isNegated: Bool
}

// The core's replies count offsets, which become ranges only beside the caller's string.

extension Parse {
  struct Reply: Decodable {
    let intent: String?
    let confidence: Float
    let rejected: Bool
    let ranking: [RankedIntent]
    let slots: [Slot.Reply]
    let call: Call?
    let then: [Reply]
  }

  init(_ reply: Reply, of sentence: String) {
    text = sentence
    intent = reply.intent
    confidence = reply.confidence
    isRejected = reply.rejected
    ranking = reply.ranking
    slots = reply.slots.map { Slot($0, in: sentence) }
    call = reply.call
    then = reply.then.map { Parse($0, of: sentence) }
  }
}

extension Slot {
  struct Reply: Decodable {
    let name: String
    let role: String?
    let text: String
    let value: String
    let resolved: Resolved?
    let start: Int
    let end: Int
    let confidence: Float
    let negated: Bool
  }

  init(_ reply: Reply, in sentence: String) {
    name = reply.name
    role = reply.role
    text = reply.text
    value = reply.value
    resolved = reply.resolved
    range = String.Index(utf16Offset: reply.start, in: sentence)..<String.Index(utf16Offset: reply.end, in: sentence)
    confidence = reply.confidence
    isNegated = reply.negated
  }
}
