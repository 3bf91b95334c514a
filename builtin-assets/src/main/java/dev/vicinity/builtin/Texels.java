package dev.vicinity.builtin;

import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/** Tiny opaque textures whose texels never blend. */
final class Texels {
    private Texels() {}

    /** Makes a texture from the sRGB 0xRRGGBB of each texel, counted row by row. */
    static Texture texture(int width, int height, IntUnaryOperator srgb) {
        ByteBuffer texels = BufferUtils.createByteBuffer(width * height * 4);
        for (int i = 0; i < width * height; i++) {
            int colour = srgb.applyAsInt(i);
            texels.put(new byte[] {(byte) (colour >> 16), (byte) (colour >> 8), (byte) colour, (byte) 0xff});
        }
        Texture texture = new Texture2D(new Image(Image.Format.RGBA8, width, height, texels.flip(), ColorSpace.sRGB));
        texture.setMagFilter(Texture.MagFilter.Nearest);
        texture.setMinFilter(Texture.MinFilter.NearestNoMipMaps);
        return texture;
    }
}
