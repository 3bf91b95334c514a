package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Button;
import com.simsilica.lemur.Label;
import com.simsilica.lemur.component.TbtQuadBackgroundComponent;
import com.simsilica.lemur.component.TextComponent;
import com.simsilica.lemur.core.GuiControl;
import com.simsilica.lemur.event.FocusMouseListener;
import java.awt.Color;

/** A button, a tab or a toggle. */
final class Chip {
    enum Look {
        PLAIN(Palette.RAISED, Palette.TEXT),
        QUIET(Palette.CLEAR, Palette.MUTED),
        LINK(Palette.CLEAR, Palette.ACCENT),
        CHOSEN(Palette.LINE, Palette.TEXT),
        LIT(Palette.ACCENT, Palette.WELL),
        ALERT(Palette.AMBER, Palette.WELL),
        IDLE(Palette.RAISED, Palette.DIMMED);

        private final int ground;
        private final int ink;

        Look(Color ground, Color ink) {
            this.ground = ground.getRGB();
            this.ink = ink.getRGB();
        }

        static Look litIf(boolean on) {
            return on ? LIT : PLAIN;
        }
    }

    private final Kit kit;
    private final Node parent;
    private final Button button = new Button("", Kit.STYLE);
    private final TbtQuadBackgroundComponent ground;
    private final Typeface face;
    private Box box;
    private String text = "";
    private Look look = Look.IDLE;

    Chip(Kit kit, Node parent, Box box, String text, Look look, Runnable action) {
        this.kit = kit;
        this.parent = parent;
        this.box = box;
        face = look == Look.LINK ? kit.small : kit.strong;
        ground = kit.rounded(Palette.CLEAR, Kit.CORNER);
        // Lemur's focus is the game's.
        button.removeMouseListener(FocusMouseListener.INSTANCE);
        button.setFont(face.bitmapFont);
        button.setFontSize(face.getRenderedSize());
        button.setShadowColor(null);
        button.setBackground(ground);
        button.addClickCommands(source -> action.run());
        kit.add(parent, button, box);
        show(text, look);
    }

    void show(String newText, Look newLook) {
        if (!newText.equals(text) || newLook != look) {
            text = newText;
            look = newLook;
            String fitted = PlainText.fitted(text, kit.pixels(box.width() - 10), face::widthOf);
            button.setText(fitted);
            button.setColor(kit.rgba(new Color(look.ink)));
            button.setHighlightColor(kit.rgba(
                    look == Look.LIT || look == Look.ALERT
                            ? Palette.LINE
                            : look == Look.LINK ? Palette.TEXT : Palette.ACCENT));
            ground.setColor(kit.rgba(new Color(look.ground, true)));
            // Lemur's own centring lands between pixels, which blurs the letters.
            TextComponent letters = button.getControl(GuiControl.class).getComponent(Label.LAYER_TEXT);
            letters.setOffset(
                    Math.floorDiv(kit.pixels(box.width()) - face.widthOf(fitted), 2),
                    Math.floorDiv(face.getLineHeight() - kit.pixels(box.height()) + 1, 2),
                    0.1f);
        }
    }

    /** The size stays. */
    void moveTo(double x, double y) {
        box = new Box(x, y, box.width(), box.height());
        kit.place(button, box);
    }

    void setVisible(boolean visible) {
        Kit.showIf(visible, parent, button);
    }
}
