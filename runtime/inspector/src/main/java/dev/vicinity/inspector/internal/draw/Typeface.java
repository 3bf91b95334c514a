package dev.vicinity.inspector.internal.draw;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.font.BitmapCharacter;
import com.jme3.font.BitmapCharacterSet;
import com.jme3.font.BitmapFont;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.font.GlyphVector;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A font at one size in pixels. Each letter is rasterised when it is first needed, so any script stays sharp. */
public final class Typeface extends BitmapCharacterSet {
    public static final Font REGULAR = roboto("Regular");
    public static final Font MEDIUM = roboto("Medium");

    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, false);
    private static final int LETTERS_ALONG_THE_SHEET = 40;

    /** Blending in linear space makes light letters look bold. The bold ones are also drawn dark on light. */
    private static final double LINEAR_THINNING = 1.45;

    public final BitmapFont bitmapFont = new BitmapFont();

    private final Font font;
    private final double thinning;
    private final Image sheet;
    private int penX;
    private int penY;
    private int rowHeight;

    public Typeface(AssetManager assets, Font family, int pixels, boolean linear) {
        font = family.deriveFont((float) pixels);
        thinning = linear && family.equals(REGULAR) ? LINEAR_THINNING : 1;
        int side = Integer.highestOneBit(pixels * LETTERS_ALONG_THE_SHEET);
        sheet = new Image(
                Image.Format.RGBA8, side, side, BufferUtils.createByteBuffer(4 * side * side), ColorSpace.Linear);
        setWidth(side);
        setHeight(side);
        setRenderedSize(pixels);
        setBase(pixels);
        setLineHeight(Math.round(pixels * 1.3f));
        Texture2D texture = new Texture2D(sheet);
        texture.setMagFilter(Texture.MagFilter.Nearest);
        texture.setMinFilter(Texture.MinFilter.NearestNoMipMaps);
        Material page = new Material(assets, Materials.UNSHADED);
        page.setTexture("ColorMap", texture);
        page.setBoolean("VertexColor", true);
        page.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        bitmapFont.setCharSet(this);
        bitmapFont.setPages(new Material[] {page});
        addCharacter('?', rasterise('?'));
    }

    @Override
    public BitmapCharacter getCharacter(int index, int style) {
        BitmapCharacter known = super.getCharacter(index, 0);
        if (known == null) {
            known = rasterise((char) index);
            addCharacter(index, known);
        }
        return known;
    }

    public int widthOf(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i++) {
            width += getCharacter(text.charAt(i), 0).getXAdvance();
        }
        return width;
    }

    /** The font, or the system's own if it lacks a letter of the text. */
    static Font ableToShow(Font font, String text) {
        return font.canDisplayUpTo(text) < 0 ? font : new Font(Font.DIALOG, Font.PLAIN, font.getSize());
    }

    private BitmapCharacter rasterise(char letter) {
        String text = PlainText.unescaped(String.valueOf(letter));
        GlyphVector glyph = ableToShow(font, text).createGlyphVector(SMOOTH, text);
        Rectangle ink = glyph.getPixelBounds(SMOOTH, 0, 0);
        ink.grow(1, 1);
        if (penX + ink.width > getWidth()) {
            penX = 0;
            penY += rowHeight;
            rowHeight = 0;
        }
        if (penY + ink.height > getHeight()) {
            return getCharacter('?', 0);
        }
        copyToSheet(glyph, ink);
        BitmapCharacter character = new BitmapCharacter(letter);
        character.setX(penX);
        character.setY(penY);
        character.setWidth(ink.width);
        character.setHeight(ink.height);
        character.setXOffset(ink.x);
        character.setYOffset(getBase() + ink.y);
        character.setXAdvance(Math.round(glyph.getGlyphMetrics(0).getAdvanceX()));
        penX += ink.width;
        rowHeight = Math.max(rowHeight, ink.height);
        return character;
    }

    private void copyToSheet(GlyphVector glyph, Rectangle ink) {
        BufferedImage picture = new BufferedImage(ink.width, ink.height, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = picture.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        pen.drawGlyphVector(glyph, -ink.x, -ink.y);
        pen.dispose();
        ByteBuffer texels = sheet.getData(0).clear();
        for (int y = 0; y < ink.height; y++) {
            for (int x = 0; x < ink.width; x++) {
                double cover = Math.pow((picture.getRGB(x, y) & 0xff) / 255.0, thinning);
                texels.position(4 * ((getHeight() - 1 - penY - y) * getWidth() + penX + x));
                texels.putShort((short) -1).put((byte) -1).put((byte) Math.round(255 * cover));
            }
        }
        sheet.setUpdateNeeded();
    }

    private static Font roboto(String weight) {
        String name = "/com/formdev/flatlaf/fonts/roboto/Roboto-" + weight + ".ttf";
        try (InputStream file = requireNonNull(Typeface.class.getResourceAsStream(name), name)) {
            return Font.createFont(Font.TRUETYPE_FONT, file);
        } catch (IOException | FontFormatException e) {
            throw new IllegalStateException("the tuning panel cannot load its font: " + e.getMessage(), e);
        }
    }
}
