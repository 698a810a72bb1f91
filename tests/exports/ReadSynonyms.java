import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Parses a synonym file with two analysers, and prints each mapping that Lucene finds: analyser, from, to. */
public class ReadSynonyms {
  public static void main(String[] arguments) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    for (Analyzer analyzer : new Analyzer[] {new WhitespaceAnalyzer(), new StandardAnalyzer()}) {
      SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer) {
        @Override
        public void add(CharsRef from, CharsRef to, boolean keepOriginal) {
          super.add(from, to, keepOriginal);
          out.println((analyzer.getClass().getSimpleName() + "\t" + from + "\t" + to).replace('\0', ' '));
        }
      };
      parser.parse(Files.newBufferedReader(Paths.get(arguments[0])));
      parser.build();
    }
  }
}
