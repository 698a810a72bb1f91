import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.QueryBuilder;

/** Indexes each line of texts.txt, searches for each as a phrase under each synonym file, and prints file, query, hit. */
public class Search {
  static CustomAnalyzer.Builder chain() throws IOException {
    return CustomAnalyzer.builder(Paths.get(".")).withTokenizer("standard").addTokenFilter("lowercase");
  }

  public static void main(String[] files) throws Exception {
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    List<String> texts = Files.readAllLines(Paths.get("texts.txt"));
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(chain().build()))) {
      for (String text : texts) writer.addDocument(List.of(new TextField("text", text, Field.Store.YES)));
    }
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
    for (String file : files) {
      String tokenizer = "org.apache.lucene.analysis.standard.StandardTokenizerFactory";
      Analyzer analyzer = chain().addTokenFilter("synonymGraph", "synonyms", file, "tokenizerFactory", tokenizer).build();
      for (String text : texts) {
        for (ScoreDoc hit : searcher.search(new QueryBuilder(analyzer).createPhraseQuery("text", text), 100).scoreDocs) {
          out.println(file + "\t" + text + "\t" + searcher.doc(hit.doc).get("text"));
        }
      }
    }
  }
}
