// Asks the package all that tests/vectors does. It is a plain script, so that every kind of host can load it.
// `read` gives the bytes of a file in that folder, and `model` is how this host names model.soda.
globalThis.answerVectors = async (soda, read, model, options) => {
  const lines = async (name) => {
    const text = new TextDecoder().decode(await read(name));
    return text.trimEnd().split("\n").map((line) => JSON.parse(line));
  };
  const nameOf = (error) => (error instanceof soda[error.name] && error instanceof soda.SodaError ? error.name : `${error}`);

  const parser = await soda.load(model, options);
  const parses = (await lines("parses.jsonl")).map(({ about, text, repeat, values, closed, parse, error, ...given }) => {
    const answer = (offsets) => {
      try {
        const listing = values ? parser.withValues(values, { closed }) : parser;
        return listing.parse(text.repeat(repeat ?? 1), { ...given, offsets });
      } catch (failure) {
        return nameOf(failure);
      }
    };
    return { utf16: answer(undefined), utf8: answer("utf8"), code_points: answer("code_points") };
  });

  const refusals = [];
  for (const { model, keep, insert, resume } of await lines("refusals.jsonl")) {
    const whole = new Uint8Array(model ? await read(model) : 0);
    const inserted = Uint8Array.from(insert.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
    const spoiled = new Blob([whole.subarray(0, keep), inserted, whole.subarray(resume)]);
    refusals.push(await soda.load(spoiled, options).then(() => "opened", nameOf));
  }

  const { fingerprint, threshold, intents } = parser;
  const slots = parser.slots.map(({ name, role, kind }) => ({ name, role, kind }));
  return { model: { fingerprint, threshold, intents, slots }, parses, refusals };
};

// For a browser, where the vectors are served from `folder`. As JSON, a lone surrogate reaches the test unharmed.
globalThis.fetchAndAnswer = (soda, folder, options) => {
  const read = async (name) => (await fetch(folder + name)).arrayBuffer();
  return answerVectors(soda, read, `${folder}model.soda`, options).then(JSON.stringify, String);
};
