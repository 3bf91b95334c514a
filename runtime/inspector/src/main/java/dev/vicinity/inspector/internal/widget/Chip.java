package dev.vicinity.inspector.internal.widget;

import com.simsilica.lemur.Button;
import com.simsilica.lemur.event.FocusMouseListener;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Typeface;
import java.awt.Color;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A button, a tab or a toggle. It keeps its place in the layout while it is hidden. */
public final class Chip extends Overlay {
    public enum Look {
        PLAIN(Palette.RAISED, Palette.TEXT),
        QUIET(Palette.CLEAR, Palette.MUTED),
        LINK(Palette.CLEAR, Palette.ACCENT),
        CHOSEN(Palette.LINE, Palette.TEXT),
        LIT(Palette.ACCENT, Palette.WELL),
        ALERT(Palette.AMBER, Palette.WELL),
        IDLE(Palette.RAISED, Palette.DIMMED),
        MARKED(Palette.RAISED, Palette.ACCENT),
        WARNING(Palette.RAISED, Palette.AMBER);

        private final int ground;
        private final int ink;

        Look(Color ground, Color ink) {
            this.ground = ground.getRGB();
            this.ink = ink.getRGB();
        }

        public static Look litIf(boolean on) {
            return on ? LIT : PLAIN;
        }
    }

    private final WidgetKit kit;
    private final Button button;
    private final TextFit fit;
    private @Nullable Look look;

    /** A chip that begins as a link has small letters. */
    public Chip(WidgetKit kit, String text, Look look, Runnable action) {
        this(kit, new Button("", WidgetKit.STYLE), look == Look.LINK ? kit.small : kit.strong);
        button.addClickCommands(source -> action.run());
        show(text, look);
    }

    private Chip(WidgetKit kit, Button button, Typeface face) {
        super(button);
        this.kit = kit;
        this.button = button;
        // Lemur's focus is the game's.
        button.removeMouseListener(FocusMouseListener.INSTANCE);
        button.setShadowColor(null);
        button.setBackground(kit.rounded(Palette.CLEAR, WidgetKit.CORNER));
        fit = new TextFit(button, face, true, kit.pixels(10));
    }

    public void show(String text, Look newLook) {
        fit.show(List.of(text));
        if (newLook != look) {
            look = newLook;
            button.setColor(kit.rgba(new Color(newLook.ink)));
            button.setHighlightColor(kit.rgba(
                    switch (newLook) {
                        case LIT, ALERT -> Palette.LINE;
                        case LINK, MARKED, WARNING -> Palette.TEXT;
                        default -> Palette.ACCENT;
                    }));
            kit.tint(button, new Color(newLook.ground, true));
        }
    }

    public void setVisible(boolean visible) {
        setVisible(button, visible);
    }
}
