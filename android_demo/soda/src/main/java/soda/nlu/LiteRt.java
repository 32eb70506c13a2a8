package soda.nlu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.tensorflow.lite.Interpreter;

/** Runs a .tflite export's graph. No other class names LiteRT, so an app that has none loads all the others. */
final class LiteRt implements Core.Backend {
  private final ModelFile file;
  // An interpreter serves one thread at a time, so there are as many as have ever parsed at once.
  private final Queue<Runner> idle = new ConcurrentLinkedQueue<>();

  LiteRt(ModelFile file) {
    this.file = file;
    idle.add(new Runner());
  }

  @Override
  public void run(
      int tokens, ByteBuffer projection, ByteBuffer characters, ByteBuffer tagScores, ByteBuffer intentScores) {
    Runner runner = idle.poll();
    if (runner == null) runner = new Runner();
    try {
      runner.run(tokens, projection, characters, tagScores, intentScores);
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

    void run(int tokens, ByteBuffer signs, ByteBuffer ids, ByteBuffer tags, ByteBuffer intents) {
      interpreter.resizeInput(projection, shapeOf(signs, tokens));
      interpreter.resizeInput(characters, shapeOf(ids, tokens));
      Object[] inputs = new Object[2];
      inputs[projection] = signs.order(ByteOrder.nativeOrder());
      inputs[characters] = ids.order(ByteOrder.nativeOrder());
      Map<Integer, Object> outputs = new HashMap<>();
      outputs.put(tagScores, tags.order(ByteOrder.nativeOrder()));
      outputs.put(intentScores, intents.order(ByteOrder.nativeOrder()));
      interpreter.runForMultipleInputsOutputs(inputs, outputs);
      if (tags.hasRemaining() || intents.hasRemaining()) throw new IllegalStateException("it gives too few scores");
    }

    /** [1, T, width], of numbers of four bytes. */
    private int[] shapeOf(ByteBuffer input, int tokens) {
      return new int[] {1, tokens, input.capacity() / 4 / tokens};
    }
  }
}
