package soda.nlu.tests;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import org.codehaus.mojo.animal_sniffer.SignatureBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;

/** ApiLevel SIGNATURE CLASSES: prints each use of what neither that version of Android nor the classes themselves have. */
public final class ApiLevel {
  public static void main(String[] arguments) throws IOException {
    File classes = new File(arguments[1]);
    // With the classes in the signature, and not ignored, what they inherit from Android is checked too.
    ByteArrayOutputStream known = new ByteArrayOutputStream();
    try (InputStream android = new FileInputStream(arguments[0])) {
      PrintWriterLogger silent = new PrintWriterLogger(new PrintStream(OutputStream.nullOutputStream()));
      SignatureBuilder builder = new SignatureBuilder(new InputStream[] {android}, known, silent);
      builder.process(classes);
      builder.close();
    }
    SignatureChecker checker =
        new SignatureChecker(new ByteArrayInputStream(known.toByteArray()), Set.of(), new PrintWriterLogger(System.out));
    checker.setSourcePath(List.of());
    checker.process(classes);
  }
}
