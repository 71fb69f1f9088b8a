import java.nio.charset.StandardCharsets;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.queryparser.classic.QueryParser;

/** Prints what Lucene's own parser makes of the query on standard input. */
public class ParseQuery {
    public static void main(String[] arguments) throws Exception {
        String query = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        System.out.println(new QueryParser("text", new WhitespaceAnalyzer()).parse(query));
    }
}
