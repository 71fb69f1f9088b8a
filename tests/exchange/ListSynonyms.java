import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene's own parser finds in a synonym file. */
public class ListSynonyms {
    public static void main(String[] arguments) throws Exception {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
            @Override
            public void add(CharsRef from, CharsRef to, boolean keepOriginal) {
                System.out.println(from + "|" + to);
                super.add(from, to, keepOriginal);
            }
        };
        parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
        parser.build();
    }
}
