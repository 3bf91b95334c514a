package dev.vicinity.player.measure;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** A piece of a page. Whatever is put into one becomes text, unless it is such a piece itself. */
record Html(String markup) {
    /** How each page begins, by which one is known as ours to replace. */
    static final String OPENING = "<!DOCTYPE html><html lang=\"en\" data-format=\"vicinity-report\"";

    /** Each {@code %s} takes a part: a piece, a list of parts, a coordinate or text. */
    static Html of(String template, Object... parts) {
        String[] between = template.split("%s", -1);
        StringBuilder markup = new StringBuilder(between[0]);
        for (int i = 0; i < parts.length; i++) {
            markup.append(render(parts[i])).append(between[i + 1]);
        }
        return new Html(markup.toString());
    }

    static String page(String title, String subtitle, Html... body) {
        return of(OPENING + """
                         data-version="1">
                        <head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
                        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                        <title>%s</title><style>%s</style></head>
                        <body><main><h1>%s</h1><p class="note">%s</p>
                        %s</main></body></html>
                        """, title, style(), title, subtitle, List.of(body)).markup;
    }

    static Html box(String style, Html... content) {
        return of("<div class=\"%s\">%s</div>\n", style, List.of(content));
    }

    static Html tile(String label, String figure, String detail) {
        return of("<div class=\"tile\"><span>%s</span><b>%s</b><span>%s</span></div>", label, figure, detail);
    }

    static Html section(String heading, Object... content) {
        return of("<section><h2>%s</h2>%s</section>\n", heading, List.of(content));
    }

    static Html note(String text) {
        return of("<p class=\"note\">%s</p>", text);
    }

    static Html table(List<String> headings, List<List<String>> rows) {
        List<Html> lines = new ArrayList<>(List.of(row("<th>%s</th>", headings)));
        rows.forEach(cells -> lines.add(row("<td>%s</td>", cells)));
        return of("<table>%s</table>", lines);
    }

    private static Html row(String cell, List<String> texts) {
        return of("<tr>%s</tr>", texts.stream().map(text -> of(cell, text)).toList());
    }

    private static String render(Object part) {
        if (part instanceof Html html) {
            return html.markup;
        } else if (part instanceof List<?> parts) {
            return parts.stream().map(Html::render).collect(Collectors.joining());
        } else if (part instanceof Double coordinate) {
            return String.valueOf(Units.rounded(coordinate));
        }
        return StringEscapeUtils.escapeXml10(part.toString());
    }

    private static Html style() {
        try (InputStream css = requireNonNull(Html.class.getResourceAsStream("page.css"))) {
            return new Html(new String(css.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
