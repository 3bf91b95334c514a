package dev.vicinity.inspector.internal.widget;

import com.jme3.input.KeyInput;
import com.jme3.math.Vector3f;
import com.simsilica.lemur.Container;
import com.simsilica.lemur.TextField;
import com.simsilica.lemur.component.BorderLayout;
import com.simsilica.lemur.component.TbtQuadBackgroundComponent;
import com.simsilica.lemur.core.GuiControl;
import com.simsilica.lemur.event.FocusMouseListener;
import com.simsilica.lemur.text.DocumentModel;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.PlainText;
import java.awt.Color;

/** A line to type in. It has the keys from a click until Esc or a click elsewhere. */
public final class LineEditor extends Container {
    public interface Owner {
        /** Enter was pressed, or an edited value was left. */
        void entered(String text);

        /** Up is -1 and down is 1. */
        default void arrow(int direction) {}
    }

    static final int MOST_LETTERS = 2000;

    private final WidgetKit kit;
    private final Owner owner;
    private final TextField field = new TextField("", WidgetKit.STYLE);
    private final boolean holdsAValue;
    private boolean untouched;

    /** Whether the next edit replaces all the text, as if that were selected. */
    private boolean replacesAll;

    /** A value is replaced by the first letter that is typed, as if selected, and Enter gives the keys back. */
    public LineEditor(WidgetKit kit, double height, boolean holdsAValue, Owner owner) {
        super(new BorderLayout(), WidgetKit.STYLE);
        this.kit = kit;
        this.owner = owner;
        this.holdsAValue = holdsAValue;
        TbtQuadBackgroundComponent rim = kit.rounded(Palette.LINE, WidgetKit.CORNER);
        rim.setMargin(kit.pixels(1), kit.pixels(1));
        setBackground(rim);
        int inside = kit.pixels(height) - 2 * kit.pixels(1);
        TbtQuadBackgroundComponent ground = kit.rounded(Palette.WELL, WidgetKit.CORNER - 1);
        ground.setMargin(kit.pixels(6), Math.floorDiv(inside - kit.body.getLineHeight(), 2));
        field.removeMouseListener(FocusMouseListener.INSTANCE);
        field.setFont(kit.body.bitmapFont);
        field.setFontSize(kit.body.getRenderedSize());
        field.setColor(kit.rgba(Palette.TEXT));
        field.setBackground(ground);
        field.setPreferredSize(new Vector3f());
        addChild(field);
        kit.listen(field, new Gesture() {
            @Override
            public void press(double x, double y, int button) {
                takeKeys();
            }
        });
    }

    public boolean hasKeys() {
        return kit.typing == this;
    }

    /** Whether it has the keys, and holds a value that has been typed into. */
    public boolean isEdited() {
        return hasKeys() && holdsAValue && !untouched;
    }

    public String text() {
        return PlainText.unescaped(field.getText());
    }

    public void show(String text, Color colour) {
        String escaped = PlainText.escaped(text);
        if (!escaped.equals(field.getText())) {
            field.setText(escaped);
        }
        // Lemur scrolls to the caret, which would hide the first digits of a long value.
        if (!hasKeys() && field.getDocumentModel().getCarat() > 0) {
            field.getDocumentModel().home(false);
        }
        field.setColor(kit.rgba(colour));
    }

    public void takeKeys() {
        if (kit.typing != null && !hasKeys()) {
            kit.typing.leave();
        }
        kit.typing = this;
        untouched = true;
        replacesAll = holdsAValue;
        kit.tint(this, Palette.ACCENT);
        field.setColor(kit.rgba(holdsAValue ? Palette.ACCENT : Palette.TEXT));
        field.getDocumentModel().end(false);
        field.getControl(GuiControl.class).focusGained();
    }

    /** Call it while it has the keys. */
    public void selectAll() {
        replacesAll = true;
        field.setColor(kit.rgba(Palette.ACCENT));
    }

    public void leave() {
        cancel();
        if (holdsAValue && !untouched) {
            owner.entered(text());
        }
    }

    /** Gives the keys back, and drops what was typed. */
    public void cancel() {
        kit.typing = null;
        kit.tint(this, Palette.LINE);
        field.getControl(GuiControl.class).focusLost();
    }

    public void key(int code, char letter) {
        DocumentModel line = field.getDocumentModel();
        switch (code) {
            case KeyInput.KEY_ESCAPE -> cancel();
            case KeyInput.KEY_TAB -> leave();
            case KeyInput.KEY_RETURN, KeyInput.KEY_NUMPADENTER -> {
                if (holdsAValue) {
                    leave();
                } else {
                    owner.entered(text());
                }
            }
            case KeyInput.KEY_UP -> owner.arrow(-1);
            case KeyInput.KEY_DOWN -> owner.arrow(1);
            case KeyInput.KEY_LEFT -> move(line::left);
            case KeyInput.KEY_RIGHT -> move(line::right);
            case KeyInput.KEY_HOME -> move(() -> line.home(false));
            case KeyInput.KEY_END -> move(() -> line.end(false));
            case KeyInput.KEY_BACK -> edit(line::backspace);
            case KeyInput.KEY_DELETE -> edit(line::delete);
            default -> {
                if (!Character.isISOControl(letter) && field.getText().length() < MOST_LETTERS) {
                    edit(() -> line.insert(PlainText.escaped(String.valueOf(letter))));
                }
            }
        }
    }

    private void edit(Runnable change) {
        if (replacesAll) {
            field.setText("");
        }
        move(change);
    }

    private void move(Runnable change) {
        untouched = false;
        replacesAll = false;
        field.setColor(kit.rgba(Palette.TEXT));
        change.run();
    }
}
