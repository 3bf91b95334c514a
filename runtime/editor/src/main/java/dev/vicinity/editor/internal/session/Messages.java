package dev.vicinity.editor.internal.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the editor has told its user. */
public final class Messages {
    private static final int MOST_KEPT = 200;

    public record Message(String text, boolean isTrouble) {}

    private final Deque<Message> kept = new ArrayDeque<>();
    private long count;

    /** Any thread may. */
    public void say(String text) {
        add(new Message(text, false));
    }

    public void warn(String text) {
        add(new Message(text, true));
    }

    /** How many there have been. */
    public synchronized long count() {
        return count;
    }

    public synchronized @Nullable Message last() {
        return kept.peekLast();
    }

    /** Newest first. */
    public synchronized List<Message> all() {
        List<Message> all = new ArrayList<>();
        kept.descendingIterator().forEachRemaining(all::add);
        return all;
    }

    public static String counted(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }

    private synchronized void add(Message message) {
        count++;
        if (!message.equals(kept.peekLast())) {
            kept.add(message);
        }
        if (kept.size() > MOST_KEPT) {
            kept.remove();
        }
    }
}
