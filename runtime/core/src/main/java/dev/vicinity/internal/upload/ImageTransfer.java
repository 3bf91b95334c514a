package dev.vicinity.internal.upload;

import com.jme3.renderer.Caps;
import com.jme3.renderer.opengl.GL;
import com.jme3.renderer.opengl.GLImageFormat;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A flat texture or a cube map, sent in rows: face by face, and each mipmap that it brings. The card makes any others. */
final class ImageTransfer implements Transfer {
    private static final int FACES_OF_A_CUBE = 6;

    /** The pixels along a side of a compressed block. */
    private static final int BLOCK = 4;

    private final OpenGl card;
    private final Image image;
    private final boolean isCube;
    private final int[] levelBytes;

    /** The rows of pixels that can only be sent together. */
    private final int rowHeight;

    private final @Nullable MipmapStrips strips;

    private int id = -1;
    private int face;
    private int level;
    private int row;

    /** Where the next row starts in its face's buffer. */
    private int offset;

    private boolean done;

    ImageTransfer(OpenGl card, Texture texture) {
        this.card = card;
        image = texture.getImage();
        isCube = texture.getType() == Texture.Type.CubeMap;
        rowHeight = image.getFormat().isCompressed() ? BLOCK : 1;
        levelBytes = image.hasMipmaps() ? image.getMipMapSizes() : new int[] {firstLevelBytes(image)};
        strips = lacksMipmaps(image) && !isCube ? new MipmapStrips(card, image, levelsOfAll()) : null;
    }

    /** What an image costs a frame. Mipmaps that the card makes count as if they were sent. */
    static long bytesOf(Image image) {
        long own = image.getData().stream()
                .filter(Objects::nonNull)
                .mapToLong(ByteBuffer::capacity)
                .sum();
        return lacksMipmaps(image) ? own + own / 3 : own;
    }

    static boolean canSlice(OpenGl card, Texture texture) {
        Image image = texture.getImage();
        int faces = texture.getType() == Texture.Type.CubeMap ? FACES_OF_A_CUBE : 1;
        return (texture.getType() == Texture.Type.TwoDimensional || faces > 1)
                && image.getData().size() == faces
                && image.getData().stream().allMatch(Objects::nonNull)
                && image.getMultiSamples() <= 1
                && image.getFormat() != Image.Format.ETC1
                && !image.getFormat().isDepthFormat()
                && card.renderer.getCaps().containsAll(List.of(Caps.FrameBuffer, Caps.NonPowerOfTwoTextures));
    }

    @Override
    public long leastBytes() {
        return face < image.getData().size() ? rowBytes() : mipmapBytes();
    }

    @Override
    public long send(long most) {
        card.bind(image, target());
        if (id < 0) {
            allocate();
        }
        long bytes = face < image.getData().size() ? sendRows(most) : makeMipmaps();
        if (face == image.getData().size() && (!lacksMipmaps(image) || image.isMipmapsGenerated())) {
            image.clearUpdateNeeded();
            done = true;
        }
        return bytes;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public boolean isIntact() {
        return id < 0 || image.getId() == id;
    }

    /** Has jME make room on the card for an image that is the same but for having no texels, under this one's number. */
    private void allocate() {
        id = image.getId();
        Image empty = new Image(
                image.getFormat(),
                image.getWidth(),
                image.getHeight(),
                0,
                new ArrayList<>(Collections.nCopies(image.getData().size(), null)),
                lacksMipmaps(image) ? new int[levelsOfAll()] : image.getMipMapSizes(),
                image.getColorSpace());
        empty.setId(id);
        card.renderer.updateTexImageData(
                empty,
                isCube ? Texture.Type.CubeMap : Texture.Type.TwoDimensional,
                card.context.boundTextureUnit,
                false);
        card.bind(image, target());
        image.setMipmapsGenerated(false);
    }

    private long sendRows(long most) {
        int rowBytes = rowBytes();
        int rows = (int) Math.max(1, Math.min(rows() - row, most / rowBytes));
        ByteBuffer texels = image.getData(face).duplicate().clear().slice(offset, rows * rowBytes);
        int target = isCube ? GL.GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL.GL_TEXTURE_2D;
        int width = side(image.getWidth());
        int y = row * rowHeight;
        int height = Math.min(rows * rowHeight, side(image.getHeight()) - y);
        GLImageFormat format = card.formatOf(image);
        if (format.compressed) {
            card.gl.glCompressedTexSubImage2D(target, level, 0, y, width, height, card.internalFormatOf(image), texels);
        } else {
            card.gl.glTexSubImage2D(target, level, 0, y, width, height, format.format, format.dataType, texels);
        }
        row += rows;
        if (strips != null) {
            strips.follow(row);
            image.setMipmapsGenerated(strips.isDone());
        }
        offset += rows * rowBytes;
        if (row == rows()) {
            nextLevel();
        }
        return (long) rows * rowBytes;
    }

    private void nextLevel() {
        row = 0;
        level = (level + 1) % levelBytes.length;
        face += level == 0 ? 1 : 0;
        offset = Arrays.stream(levelBytes, 0, level).sum();
    }

    private long makeMipmaps() {
        card.fbo.glGenerateMipmapEXT(target());
        image.setMipmapsGenerated(true);
        return mipmapBytes();
    }

    private long mipmapBytes() {
        return (long) image.getData().size() * levelBytes[0] / 3;
    }

    private int target() {
        return isCube ? GL.GL_TEXTURE_CUBE_MAP : GL.GL_TEXTURE_2D;
    }

    private int side(int ofFirstLevel) {
        return Math.max(1, ofFirstLevel >> level);
    }

    private int rows() {
        return (side(image.getHeight()) + rowHeight - 1) / rowHeight;
    }

    private int rowBytes() {
        return levelBytes[level] / rows();
    }

    private int levelsOfAll() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(image.getWidth(), image.getHeight()));
    }

    private static int firstLevelBytes(Image image) {
        return image.getFormat().isCompressed()
                ? image.getData(0).capacity()
                : (int) ((long) image.getWidth()
                        * image.getHeight()
                        * image.getFormat().getBitsPerPixel()
                        / Byte.SIZE);
    }

    private static boolean lacksMipmaps(Image image) {
        return image.isGeneratedMipmapsRequired() && !image.hasMipmaps();
    }
}
