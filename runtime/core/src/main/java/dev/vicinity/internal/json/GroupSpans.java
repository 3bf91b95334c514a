package dev.vicinity.internal.json;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a cell's file, which is valid JSON, into its groups and the text around them. Gson does not say where a value lies. */
final class GroupSpans {
    private static final Pattern NAME = Pattern.compile("\"groups\"\\s*:\\s*");

    final List<String> groups = new ArrayList<>();
    final String head;
    final String tail;

    GroupSpans(String text) {
        int open = -1;
        int close = -1;
        int start = 0;
        int depth = 0;
        for (int i = 0; i < text.length() && close < 0; i++) {
            char letter = text.charAt(i);
            if (letter == '"') {
                Matcher name = depth == 1 ? NAME.matcher(text).region(i, text.length()) : null;
                open = name != null && name.lookingAt() ? name.end() : open;
                close = open > i && text.charAt(open) != '[' ? open + "null".length() : -1;
                i = endOfString(text, i);
            } else if (letter == '{' || letter == '[') {
                start = ++depth == 3 ? i : start;
            } else if (letter == '}' || letter == ']') {
                if (--depth == 2 && open >= 0) {
                    groups.add(text.substring(start, i + 1));
                }
                close = depth == 1 && open >= 0 ? i + 1 : -1;
            }
        }
        if (open >= 0) {
            head = text.substring(0, open) + "[";
            tail = "]" + text.substring(close);
        } else {
            String members = text.substring(text.indexOf('{') + 1);
            head = "{\"groups\": [";
            tail = (members.strip().equals("}") ? "]" : "], ") + members;
        }
    }

    private static int endOfString(String text, int quote) {
        int end = quote + 1;
        while (text.charAt(end) != '"') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return end;
    }
}
