import java.io.*;
import java.nio.charset.StandardCharsets;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.Query;

/** Reads lines of an analyser, a query and texts, apart by tabs. Prints for each text 1 if it is found, and else 0. */
public class RunQueries {
  public static void main(String[] arguments) throws Exception {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; System.out.println()) {
      String[] cells = line.split("\t");
      Analyzer analyzer = cells[0].equals("german") ? new GermanAnalyzer() : new StandardAnalyzer();
      Query query = new QueryParser("text", analyzer).parse(cells[1]);
      for (int place = 2; place < cells.length; place++) {
        MemoryIndex index = new MemoryIndex();
        index.addField("text", cells[place], analyzer);
        System.out.print(index.search(query) > 0 ? 1 : 0);
      }
    }
  }
}
