package dev.vicinity.internal.inspect;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.font.BitmapCharacter;
import com.jme3.font.BitmapCharacterSet;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Text in jME's own bitmap font, since a build server often has no fonts for AWT. */
final class Lettering {
    private static final String FONT = "Interface/Fonts/Default";

    private final Graphics2D pen;
    private final BitmapCharacterSet letters =
            new DesktopAssetManager(true).loadFont(FONT + ".fnt").getCharSet();
    private final BufferedImage sheet;

    Lettering(Graphics2D pen) throws IOException {
        this.pen = pen;
        try (InputStream png = requireNonNull(BitmapCharacterSet.class.getResourceAsStream("/" + FONT + ".png"))) {
            sheet = ImageIO.read(new MemoryCacheImageInputStream(png));
        }
    }

    void write(String ascii, int left, int top) {
        int x = left;
        for (int i = 0; i < ascii.length(); i++) {
            BitmapCharacter letter = letters.getCharacter(ascii.charAt(i));
            if (letter.getWidth() > 0 && letter.getHeight() > 0) {
                pen.drawImage(
                        sheet.getSubimage(letter.getX(), letter.getY(), letter.getWidth(), letter.getHeight()),
                        x + letter.getXOffset(),
                        top + letter.getYOffset(),
                        null);
            }
            x += letter.getXAdvance();
        }
    }
}
