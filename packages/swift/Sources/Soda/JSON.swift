/// The text of a request to the core. JSONEncoder would lose the order of an object's fields, and of two listed values
/// that match alike, the first counts.
struct JSON {
  let text: String

  init(_ string: String) {
    var quoted = "\""
    for scalar in string.unicodeScalars {
      if scalar < " " || scalar == "\"" || scalar == "\\" {
        quoted += (scalar.value < 16 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
      } else {
        quoted.unicodeScalars.append(scalar)
      }
    }
    text = quoted + "\""
  }

  init(_ number: Float) {
    text = number.description
  }

  init(_ isTrue: Bool) {
    text = isTrue.description
  }

  init(items: [JSON]) {
    text = "[" + items.map(\.text).joined(separator: ",") + "]"
  }

  /// A field that is nil is left out.
  init(fields: [(name: String, value: JSON?)]) {
    let written = fields.compactMap { name, value in value.map { JSON(name).text + ":" + $0.text } }
    text = "{" + written.joined(separator: ",") + "}"
  }
}
