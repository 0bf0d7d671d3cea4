// One image as the selected command leaves it.
#include "ui/window/frame_model/image_shading.h"
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/frame_widgets/pan_zoom.h"
#include "ui/window/platform/texture.h"
#include "ui/window/widgets/reticle.h"

#include <utility>

namespace reticle::window {
namespace {

struct MeasuredPicture {
    Picture picture;
    PictureRange range;
};

MeasuredPicture fetchMeasured(Session& session, const std::string& path, const ImagePart& part) {
    const Rendering rendering = session.fetch(path, part);
    if (!rendering.picture)
        fail("bad-input", "{} is not an image", rendering.resource);
    return {*rendering.picture, rangeOf(*rendering.picture)};
}

void drawRangeField(const char* name, float& value, float span) {
    ImGui::SetNextItemWidth(px(70));
    ImGui::DragFloat((std::string("##") + name).c_str(), &value, std::max(std::abs(span), 1e-4F) / 300, 0, 0,
                     "%.4g");
    tooltip(fmt::format("The value shown as {}. Drag it, or double-click to type it", name));
    report(std::string("field.") + name, lastItemBox(), fmt::format("{}", value));
    ImGui::SameLine(0, px(2));
}

void drawUnusualCount(Box& box, const char* name, uint64_t count, const std::array<uint8_t, 4>& paint) {
    if (count == 0)
        return;
    const std::string text = fmt::format("{} {}", count, name);
    Box own = box;
    box = own.cutLeft(box.width() - sizeOf(text).x - px(30));
    report(std::string("count.") + name, own, std::to_string(count));
    fill(boxAround(own.cutLeft(px(24)).centre(), {px(12), px(12)}),
         IM_COL32(paint[0], paint[1], paint[2], 255), px(3));
    drawText(own, theme().warning, text);
}

class TextureView : public FrameView {
public:
    void draw(Scene& scene, const Subject& subject) override {
        const TreeRow* image = chosenAmong(subject.images, subject);
        if (image == nullptr) {
            emptyState("No image here", "Select a draw, a pass or an image in the frame's tree.");
            return;
        }
        drawResourceChoice(scene, subject.images, *image);
        ImGui::SameLine(0, px(12));
        caption(image->summary);
        drawPartChoice(image->image.value_or(ImageShape()));
        ImGui::SameLine();
        ImGui::NewLine();

        const auto reply =
            fetched_.ask(scene.workspace, "Fetching", {image->path, {part_.level, part_.layer, part_.sample}},
                         [path = image->path, part = part_](Session& session) {
                             return fetchMeasured(session, path, part);
                         });
        const MeasuredPicture* measured = answerOrExcuse(fetched_, reply);
        if (measured == nullptr)
            return;
        // The user's settings stay while the same image is followed from draw to draw.
        if (std::exchange(shownTitle_, titleOf(*image)) != titleOf(*image)) {
            chosenShading_.reset();
            view_.fit();
        }
        const Shading usual = usualShading(measured->picture, measured->range);
        Shading shading = chosenShading_.value_or(usual);
        drawShadingBar(shading, *measured);
        chosenShading_ = shading == usual ? std::nullopt : std::optional(shading);
        drawPicture(scene, *image, *measured, shading);
    }

private:
    using Fetched = Inquiry<std::pair<std::string, std::array<uint32_t, 3>>, MeasuredPicture>;
    using Shaded = Inquiry<std::pair<uint64_t, Shading>, Bytes>;

    void drawPartChoice(const ImageShape& shape) {
        stepper("Mip", part_.level, shape.levels);
        if (shape.type == VK_IMAGE_TYPE_3D)
            stepper("Slice", part_.layer, levelLayout(shape, part_.level).depth);
        else
            stepper("Layer", part_.layer, shape.layers);
        stepper("Sample", part_.sample, shape.samples);
    }

    static void drawShadingBar(Shading& shading, const MeasuredPicture& measured) {
        const FormatInfo& format = formatInfo(measured.picture.format);
        const ImU32 colours[] = {theme().error, theme().current, theme().accent, theme().muted};
        for (size_t i = 0; i < std::min<size_t>(format.channels, 4); ++i) {
            const std::string name =
                format.hasDepth ? (i == 0 ? "Depth" : "Stencil") : std::string(1, "RGBA"[i]);
            if (chip("channel." + name, name, shading.channels[i], colours[i]))
                shading.channels[i] = !shading.channels[i];
            if (ImGui::IsItemClicked(ImGuiMouseButton_Right))
                shading.channels = {i == 0, i == 1, i == 2, i == 3};
            tooltip("Right-click to show it alone");
            ImGui::SameLine(0, px(2));
        }
        ImGui::SameLine(0, px(14));
        caption("Range");
        drawRangeField("black", shading.black, shading.white - shading.black);
        drawRangeField("white", shading.white, shading.white - shading.black);
        if (chip("button.Fit", "Fit", false))
            fitRange(shading, measured.range);
        tooltip("From the least value to the most");
        ImGui::SameLine(0, px(2));
        if (chip("button.Unit", "0 to 1", false))
            std::tie(shading.black, shading.white) = std::pair(0.0F, 1.0F);
        ImGui::SameLine(0, px(14));
        shading.gamma ^= chip("button.Gamma", "Gamma", shading.gamma);
        tooltip("Take the values for linear light, and show them in sRGB");
        ImGui::SameLine(0, px(2));
        shading.marksNan ^= chip("button.NaN", "Mark NaN", shading.marksNan);
        tooltip("Paint NaN magenta and infinity cyan");
    }

    // Gives false until the texture holds this picture, in whatever shading.
    bool upload(Scene& scene, const Picture& picture, const Shading& shading) {
        shaded_.ask(scene.workspace, "Shading", {picture.bytes.identity(), shading},
                    [picture, shading](Session&) { return shade(picture, shading); });
        const auto reply = shaded_.latest();
        if (!reply || !reply->answer || reply->key.first != picture.bytes.identity())
            return false;
        if (std::exchange(uploaded_, reply) != reply)
            texture_.upload(picture.width, picture.height, *reply->answer);
        return true;
    }

    void drawPicture(Scene& scene, const TreeRow& image, const MeasuredPicture& measured,
                     const Shading& shading) {
        const Picture& picture = measured.picture;
        Box room = remainingBox();
        Box footer = room.cutBottom(px(22));
        room.cutBottom(px(4));
        fill(room, theme().ground, px(6));
        const ImVec2 size(static_cast<float>(picture.width), static_cast<float>(picture.height));
        const Box box = view_.place("texture", room.inset(px(6), px(6)), size);
        const float zoom = box.width() / size.x;
        const bool hovered = ImGui::IsItemHovered() && box.contains(ImGui::GetMousePos());
        const bool hasHistory = part_.level == 0 && part_.layer == 0;

        ImGui::PushClipRect(room.min, room.max, true);
        if (upload(scene, picture, shading)) {
            ImGui::GetWindowDrawList()->AddImage(texture_.idAtZoom(zoom), box.min, box.max);
            report("texture", box, fmt::format("{}x{}", picture.width, picture.height));
        }
        std::vector<PixelPlace>& trail = scene.workspace.selection.trail;
        if (hasHistory && !trail.empty() && trail.back().path == image.path) {
            const auto [x, y] = trail.back().pixel;
            drawReticle(box.min + ImVec2(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F) * zoom,
                        rgb(0xFFFFFF));
        }
        ImGui::PopClipRect();

        drawUnusualCount(footer, "infinite", measured.range.infinitePixels, infinityPaint);
        drawUnusualCount(footer, "NaN", measured.range.nanPixels, nanPaint);
        if (!hovered) {
            drawText(footer, theme().muted,
                     hasHistory ? "Click a texel for its history. The wheel zooms, and a drag moves."
                                : "Only the first mip and layer have a pixel history.");
            return;
        }
        const ImVec2 under = (ImGui::GetMousePos() - box.min) * (1 / zoom);
        const uint32_t x = std::min(static_cast<uint32_t>(under.x), picture.width - 1);
        const uint32_t y = std::min(static_cast<uint32_t>(under.y), picture.height - 1);
        if (view_.clicked() && hasHistory)
            trail = {{image.path, {x, y}}};
        const FontScope font(theme().fonts.code);
        const std::string text =
            fmt::format("{}, {}:  {}", x, y, channelsText(picture, static_cast<int>(x), static_cast<int>(y)));
        drawText(footer, theme().text, text);
        report("texel", footer, text);
    }

    ImagePart part_;
    std::string shownTitle_;
    std::optional<Shading> chosenShading_;
    PanZoom view_;
    Fetched fetched_;
    Shaded shaded_;
    std::shared_ptr<const Shaded::Reply> uploaded_;
    ScreenTexture texture_;
};

} // namespace

std::unique_ptr<FrameView> makeTextureView() {
    return std::make_unique<TextureView>();
}

} // namespace reticle::window
