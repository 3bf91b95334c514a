package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What a page may put in front of the window. */
public interface Popups {
    /** A list at the pointer. A choice or a click beside it closes it. */
    void menu(Consumer<Lines> content);

    /** Asks for a text. A refusal by {@code use} is shown, and the question stays. */
    void askFor(String title, String advice, String suggestion, Predicate<String> use);

    /** Lines to read, with a button that closes them. */
    void tell(String title, Consumer<Lines> content);

    static Part choice(String text, boolean isChosen, Runnable action) {
        return new Part.Entry(0, text, "", isChosen, action);
    }
}
