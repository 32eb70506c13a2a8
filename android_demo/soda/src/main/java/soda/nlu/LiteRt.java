package soda.nlu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.tensorflow.lite.Interpreter;

/** Runs a .tflite export's graph. No other class names LiteRT, so an app that has none loads all the others. */
final class LiteRt {
  private final ModelFile file;
  private final Description description;
  // An interpreter serves one thread at a time, so there are as many as have ever parsed at once.
  private final Queue<Runner> idle = new ConcurrentLinkedQueue<>();

  LiteRt(ModelFile file, Description description) {
    this.file = file;
    this.description = description;
    idle.add(new Runner());
  }

  /** Reads T and the graph's inputs from {@code encoded}, and writes T and its outputs to {@code scores}. */
  void score(Reply encoded, Request scores) {
    int tokens = encoded.nextInt();
    scores.put(tokens);
    if (tokens == 0) return;
    Runner runner = idle.poll();
    if (runner == null) runner = new Runner();
    try {
      runner.run(tokens, encoded, scores);
    } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException failure) {
      runner.interpreter.close();
      throw unusable(failure);
    }
    idle.add(runner);
  }

  /** No parse is in flight. */
  void close() {
    for (Runner runner; (runner = idle.poll()) != null; ) runner.interpreter.close();
  }

  private DamagedModelException unusable(RuntimeException cause) {
    return new DamagedModelException(
        file.name + ": LiteRT cannot run the model's graph (" + cause.getMessage() + "). Export it again.", cause);
  }

  private final class Runner {
    final Interpreter interpreter;
    private final int projection;
    private final int characters;
    private final int tagScores;
    private final int intentScores;

    Runner() {
      // As in Python, the runtime chooses its kernels: XNNPACK, if its version can with an open length.
      Interpreter.Options options = new Interpreter.Options().setNumThreads(1);
      Interpreter opened = null;
      try {
        interpreter = opened = new Interpreter(file.bytes.duplicate().order(ByteOrder.nativeOrder()), options);
        projection = interpreter.getInputIndex("projection");
        characters = interpreter.getInputIndex("characters");
        tagScores = interpreter.getOutputIndex("tag_scores");
        intentScores = interpreter.getOutputIndex("intent_scores");
      } catch (IllegalArgumentException | IllegalStateException failure) {
        if (opened != null) opened.close();
        throw unusable(failure);
      }
    }

    void run(int tokens, Reply encoded, Request scores) {
      interpreter.resizeInput(projection, new int[] {1, tokens, description.projectionWidth});
      interpreter.resizeInput(characters, new int[] {1, tokens, description.characterWidth});
      Object[] inputs = new Object[2];
      inputs[projection] = encoded.nextNumbers(tokens * description.projectionWidth);
      inputs[characters] = encoded.nextNumbers(tokens * description.characterWidth);

      ByteBuffer tags = floats(tokens * (2 * description.slots.size() + 1)); // [1, T, tags]
      ByteBuffer intents = floats(Math.max(1, description.intents.size())); // [1, intents], and never empty
      Map<Integer, Object> outputs = new HashMap<>();
      outputs.put(tagScores, tags);
      outputs.put(intentScores, intents);
      interpreter.runForMultipleInputsOutputs(inputs, outputs);
      if (tags.hasRemaining() || intents.hasRemaining()) throw new IllegalStateException("it gives too few scores");
      scores.put(tags.array()).put(intents.array());
    }

    private ByteBuffer floats(int count) {
      return ByteBuffer.allocate(4 * count).order(ByteOrder.nativeOrder());
    }
  }
}
