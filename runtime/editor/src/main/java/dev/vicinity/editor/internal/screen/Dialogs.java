package dev.vicinity.editor.internal.screen;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.page.Popups;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.session.Question;
import dev.vicinity.inspector.internal.draw.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** Makes the menus and the dialogs. */
final class Dialogs implements Popups {
    private static final double BUTTON = 112;

    private final Desk desk;
    private final Supplier<Vector2dc> pointer;
    private final BooleanSupplier isTyping;
    private @Nullable Question asked;
    private @Nullable Popup asking;
    private final Popup busy;

    Dialogs(Desk desk, Supplier<Vector2dc> pointer, BooleanSupplier isTyping) {
        this.desk = desk;
        this.isTyping = isTyping;
        this.pointer = pointer;
        busy = new Popup(
                null,
                lines -> lines.add(Part.heading(requireNonNullElse(desk.editor.busyWith(), ""))),
                () -> {},
                () -> {});
    }

    /** The one to show now. A question comes before all else, but waits while a field is typed in, whose Enter would answer it. */
    @Nullable
    Popup current() {
        Question question = desk.editor.question();
        if (!Objects.equals(question, asked) && (asked != null || !isTyping.getAsBoolean())) {
            asked = question;
            asking = question == null ? null : of(question);
        }
        return desk.editor.busyWith() != null ? busy : asking != null ? asking : desk.popup;
    }

    @Override
    public void menu(Consumer<Lines> content) {
        desk.popup = new Popup(pointer.get(), content, () -> {}, this::close);
    }

    @Override
    public void askFor(String title, String advice, String suggestion, Predicate<String> use) {
        String[] text = {suggestion};
        String[] refusal = {""};
        Runnable accept = () -> {
            boolean[] isDone = {false};
            desk.run(() -> isDone[0] = use.test(text[0]));
            Messages.Message why = desk.editor.messages.last();
            refusal[0] = why == null ? "" : why.text();
            if (isDone[0]) {
                close();
            }
        };
        Consumer<Lines> content = lines -> {
            lines.add(Part.heading(title))
                    .note(advice)
                    .add(new Part.Filter(0, text[0], "", typed -> text[0] = typed, accept));
            lines.add(Part.gap(0), button("Cancel", false, this::close), button("OK", true, accept));
            lines.paragraph(refusal[0], Palette.AMBER);
        };
        desk.popup = new Popup(null, content, accept, this::close);
    }

    @Override
    public void tell(String title, Consumer<Lines> content) {
        desk.popup = new Popup(
                null,
                lines -> content.accept(lines.add(Part.heading(title), button("Close", true, this::close))),
                this::close,
                this::close);
    }

    private Popup of(Question question) {
        List<Question.Answer> answers = question.answers();
        String usual = answers.get(answers.size() - 1).label();
        Consumer<Lines> content = lines -> {
            lines.add(new Part.Text(0, question.title(), Palette.AMBER, true));
            question.lines().forEach(line -> lines.paragraph(line, Palette.TEXT));
            List<Part> buttons = new ArrayList<>(List.of(Part.gap(0)));
            answers.forEach(answer -> buttons.add(
                    button(answer.label(), answer.label().equals(usual), () -> desk.editor.answer(answer.label()))));
            lines.add(buttons);
        };
        return new Popup(null, content, () -> desk.editor.answer(usual), () -> desk.editor.answer(null));
    }

    private static Part button(String label, boolean isUsual, Runnable action) {
        return Part.toggle(BUTTON, label, isUsual, action);
    }

    private void close() {
        desk.popup = null;
    }
}
