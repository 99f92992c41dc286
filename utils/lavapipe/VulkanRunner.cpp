//===-- VulkanRunner.cpp - One dispatch or draw through Vulkan ------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Reads a script on standard input and runs it on the first Vulkan device of
// CPU type. Numbers are Vulkan's own enumerators, and DATA is bytes in hex.
//
//   shader STAGE ENTRY DATA
//   buffer SET BINDING DESCRIPTOR-TYPE DATA
//   image SET BINDING DESCRIPTOR-TYPE VIEW FORMAT WIDTH HEIGHT SLICES DATA
//   push DATA
//   attribute LOCATION FORMAT DATA        16 bytes for each vertex
//   target FORMAT WIDTH HEIGHT DATA       in order of location
//   dispatch X Y Z
//   draw TOPOLOGY VERTICES INSTANCES
//
// A binding that is repeated becomes an array. Afterwards each storage buffer,
// storage image and target is printed as a line of DATA, in the script's order.
// This program does not use LLVM, as the driver brings its own copy.
//
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <cstring>
#include <deque>
#include <iostream>
#include <map>
#include <string>
#include <vector>
#include <vulkan/vulkan.h>

[[noreturn]] static void fail(const std::string &Text) {
  std::cerr << Text << '\n';
  std::exit(1);
}

static void check(VkResult Result, const char *Call) {
  if (Result != VK_SUCCESS)
    fail(std::string(Call) + " returned " + std::to_string(Result));
}
#define CHECK(Function, ...) check(Function(__VA_ARGS__), #Function)
#define STRUCTURE(Name) {VK_STRUCTURE_TYPE_##Name}

template <typename T = uint32_t> static T next() {
  uint32_t Number;
  if (!(std::cin >> Number))
    fail("the script lacks a number");
  return T(Number);
}

static std::string nextData() {
  std::string Digits, Bytes;
  std::cin >> Digits;
  auto Value = [](char C) { return C <= '9' ? C - '0' : C - 'a' + 10; };
  for (size_t I = 0; I + 1 < Digits.size(); I += 2)
    Bytes += char(Value(Digits[I]) << 4 | Value(Digits[I + 1]));
  return Bytes;
}

namespace {

/// Bytes that the host can see, and the image that they are copied to, if any.
struct Resource {
  VkDescriptorBufferInfo Buffer = {};
  unsigned char *Mapped = nullptr;
  VkImage Image = VK_NULL_HANDLE;
  VkDescriptorImageInfo View = {};
  VkBufferImageCopy Region = {};
  VkFormat Format = VK_FORMAT_UNDEFINED;
  VkDescriptorType Type = VK_DESCRIPTOR_TYPE_MAX_ENUM;
  bool IsOutput = false;
};

class Runner {
public:
  Runner();
  void runScript();

private:
  VkDeviceMemory allocate(VkDeviceSize Size);
  Resource &addBuffer(const std::string &Data);
  Resource &addImage(VkImageViewType View, VkImageUsageFlags Usage);
  VkSampler createSampler(VkFormat Format);
  void addShader();
  void addDescriptor(bool IsImage);
  void addAttribute();
  void bindDescriptors(VkPipelineBindPoint Point);
  void dispatch();
  VkPipeline createGraphicsPipeline(VkPrimitiveTopology Topology,
                                    VkRect2D Area);
  void draw();
  void barrier();
  void finish();

  VkDevice Device;
  VkCommandBuffer Commands;
  VkPipelineLayout Layout;
  std::deque<Resource> Resources;
  std::deque<std::string> Names;
  std::vector<VkPipelineShaderStageCreateInfo> Stages;
  std::vector<std::map<uint32_t, std::vector<Resource *>>> Sets;
  std::vector<VkVertexInputBindingDescription> VertexBuffers;
  std::vector<VkVertexInputAttributeDescription> Attributes;
  std::vector<Resource *> Targets;
  std::string PushConstants;
};

} // namespace

static VkPhysicalDevice findSoftwareDevice() {
  VkApplicationInfo Application = STRUCTURE(APPLICATION_INFO);
  Application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo Info = STRUCTURE(INSTANCE_CREATE_INFO);
  Info.pApplicationInfo = &Application;
  VkInstance Instance;
  CHECK(vkCreateInstance, &Info, nullptr, &Instance);
  uint32_t Count = 0;
  CHECK(vkEnumeratePhysicalDevices, Instance, &Count, nullptr);
  std::vector<VkPhysicalDevice> Devices(Count);
  CHECK(vkEnumeratePhysicalDevices, Instance, &Count, Devices.data());
  for (VkPhysicalDevice Candidate : Devices) {
    VkPhysicalDeviceProperties Properties;
    vkGetPhysicalDeviceProperties(Candidate, &Properties);
    if (Properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
      return Candidate;
  }
  fail("Vulkan has no software device");
}

Runner::Runner() {
  VkPhysicalDevice Physical = findSoftwareDevice();
  VkPhysicalDeviceVulkan13Features Newer =
      STRUCTURE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  VkPhysicalDeviceFeatures2 Features = STRUCTURE(PHYSICAL_DEVICE_FEATURES_2);
  Features.pNext = &Newer;
  vkGetPhysicalDeviceFeatures2(Physical, &Features);

  float Priority = 1;
  VkDeviceQueueCreateInfo Queue = STRUCTURE(DEVICE_QUEUE_CREATE_INFO);
  Queue.queueCount = 1;
  Queue.pQueuePriorities = &Priority;
  VkDeviceCreateInfo Info = STRUCTURE(DEVICE_CREATE_INFO);
  Info.pNext = &Features;
  Info.queueCreateInfoCount = 1;
  Info.pQueueCreateInfos = &Queue;
  CHECK(vkCreateDevice, Physical, &Info, nullptr, &Device);

  VkCommandPoolCreateInfo Pool = STRUCTURE(COMMAND_POOL_CREATE_INFO);
  VkCommandBufferAllocateInfo One = STRUCTURE(COMMAND_BUFFER_ALLOCATE_INFO);
  CHECK(vkCreateCommandPool, Device, &Pool, nullptr, &One.commandPool);
  One.commandBufferCount = 1;
  CHECK(vkAllocateCommandBuffers, Device, &One, &Commands);
  VkCommandBufferBeginInfo Begin = STRUCTURE(COMMAND_BUFFER_BEGIN_INFO);
  CHECK(vkBeginCommandBuffer, Commands, &Begin);
}

/// A software device has one memory type, which is coherent with the host.
VkDeviceMemory Runner::allocate(VkDeviceSize Size) {
  VkMemoryAllocateInfo Info = STRUCTURE(MEMORY_ALLOCATE_INFO);
  Info.allocationSize = Size;
  VkDeviceMemory Memory;
  CHECK(vkAllocateMemory, Device, &Info, nullptr, &Memory);
  return Memory;
}

Resource &Runner::addBuffer(const std::string &Data) {
  Resource &R = Resources.emplace_back();
  VkBufferCreateInfo Info = STRUCTURE(BUFFER_CREATE_INFO);
  Info.size = R.Buffer.range = Data.size();
  Info.usage =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
  CHECK(vkCreateBuffer, Device, &Info, nullptr, &R.Buffer.buffer);
  VkMemoryRequirements Needs;
  vkGetBufferMemoryRequirements(Device, R.Buffer.buffer, &Needs);
  VkDeviceMemory Memory = allocate(Needs.size);
  CHECK(vkBindBufferMemory, Device, R.Buffer.buffer, Memory, 0);
  CHECK(vkMapMemory, Device, Memory, 0, VK_WHOLE_SIZE, 0,
        reinterpret_cast<void **>(&R.Mapped));
  std::memcpy(R.Mapped, Data.data(), Data.size());
  return R;
}

Resource &Runner::addImage(VkImageViewType View, VkImageUsageFlags Usage) {
  VkImageCreateInfo Info = STRUCTURE(IMAGE_CREATE_INFO);
  Info.format = next<VkFormat>();
  Info.extent = {next(), next(), 1};
  Info.mipLevels = Info.arrayLayers = 1;
  if (Usage != VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
    (View == VK_IMAGE_VIEW_TYPE_3D ? Info.extent.depth : Info.arrayLayers) =
        next();
  Info.imageType = VK_IMAGE_TYPE_2D;
  if (View == VK_IMAGE_VIEW_TYPE_3D)
    Info.imageType = VK_IMAGE_TYPE_3D;
  if (View == VK_IMAGE_VIEW_TYPE_1D || View == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
    Info.imageType = VK_IMAGE_TYPE_1D;
  if (View == VK_IMAGE_VIEW_TYPE_CUBE || View == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
    Info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  Info.samples = VK_SAMPLE_COUNT_1_BIT;
  Info.usage =
      Usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  Resource &R = addBuffer(nextData());
  R.Format = Info.format;
  CHECK(vkCreateImage, Device, &Info, nullptr, &R.Image);
  VkMemoryRequirements Needs;
  vkGetImageMemoryRequirements(Device, R.Image, &Needs);
  CHECK(vkBindImageMemory, Device, R.Image, allocate(Needs.size), 0);

  VkImageAspectFlags Aspect = R.Format == VK_FORMAT_D32_SFLOAT
                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
                                  : VK_IMAGE_ASPECT_COLOR_BIT;
  VkImageViewCreateInfo Whole = STRUCTURE(IMAGE_VIEW_CREATE_INFO);
  Whole.image = R.Image;
  Whole.viewType = View;
  Whole.format = R.Format;
  Whole.subresourceRange = {Aspect, 0, 1, 0, Info.arrayLayers};
  CHECK(vkCreateImageView, Device, &Whole, nullptr, &R.View.imageView);

  VkImageMemoryBarrier Change = STRUCTURE(IMAGE_MEMORY_BARRIER);
  Change.newLayout = R.View.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
  Change.dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
  Change.image = R.Image;
  Change.subresourceRange = Whole.subresourceRange;
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0,
                       nullptr, 1, &Change);
  R.Region.imageSubresource = {Aspect, 0, 0, Info.arrayLayers};
  R.Region.imageExtent = Info.extent;
  vkCmdCopyBufferToImage(Commands, R.Buffer.buffer, R.Image, Change.newLayout,
                         1, &R.Region);
  return R;
}

/// Repeats, filters all but integers, and compares depth.
VkSampler Runner::createSampler(VkFormat Format) {
  VkSamplerCreateInfo Info = STRUCTURE(SAMPLER_CREATE_INFO);
  if (Format != VK_FORMAT_R32G32B32A32_UINT &&
      Format != VK_FORMAT_R32G32B32A32_SINT)
    Info.magFilter = Info.minFilter = VK_FILTER_LINEAR;
  Info.compareEnable = Format == VK_FORMAT_D32_SFLOAT;
  Info.compareOp = VK_COMPARE_OP_LESS;
  VkSampler Sampler;
  CHECK(vkCreateSampler, Device, &Info, nullptr, &Sampler);
  return Sampler;
}

void Runner::addShader() {
  VkPipelineShaderStageCreateInfo Stage =
      STRUCTURE(PIPELINE_SHADER_STAGE_CREATE_INFO);
  Stage.stage = next<VkShaderStageFlagBits>();
  std::cin >> Names.emplace_back();
  Stage.pName = Names.back().c_str();
  std::string Code = nextData();
  VkShaderModuleCreateInfo Info = STRUCTURE(SHADER_MODULE_CREATE_INFO);
  Info.codeSize = Code.size();
  Info.pCode = reinterpret_cast<const uint32_t *>(Code.data());
  CHECK(vkCreateShaderModule, Device, &Info, nullptr, &Stage.module);
  Stages.push_back(Stage);
}

void Runner::addDescriptor(bool IsImage) {
  uint32_t Set = next(), Binding = next();
  auto Type = next<VkDescriptorType>();
  bool IsStorage = Type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                   Type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
  Resource &R = IsImage ? addImage(next<VkImageViewType>(),
                                   IsStorage ? VK_IMAGE_USAGE_STORAGE_BIT
                                             : VK_IMAGE_USAGE_SAMPLED_BIT)
                        : addBuffer(nextData());
  R.Type = Type;
  R.IsOutput = IsStorage;
  R.View.sampler = createSampler(R.Format);
  Sets.resize(std::max<size_t>(Sets.size(), Set + 1));
  Sets[Set][Binding].push_back(&R);
}

void Runner::addAttribute() {
  uint32_t Binding = VertexBuffers.size();
  VertexBuffers.push_back({Binding, 16, VK_VERTEX_INPUT_RATE_VERTEX});
  Attributes.push_back({next(), Binding, next<VkFormat>(), 0});
  Resource &R = addBuffer(nextData());
  vkCmdBindVertexBuffers(Commands, Binding, 1, &R.Buffer.buffer,
                         &R.Buffer.offset);
}

void Runner::bindDescriptors(VkPipelineBindPoint Point) {
  std::vector<VkDescriptorSetLayout> Layouts;
  std::vector<VkDescriptorPoolSize> Sizes = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  for (const auto &Set : Sets) {
    std::vector<VkDescriptorSetLayoutBinding> Bindings;
    for (const auto &[Number, Array] : Set) {
      uint32_t Count = Array.size();
      Bindings.push_back(
          {Number, Array[0]->Type, Count, VK_SHADER_STAGE_ALL, nullptr});
      Sizes.push_back({Array[0]->Type, Count});
    }
    VkDescriptorSetLayoutCreateInfo Info =
        STRUCTURE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    Info.bindingCount = Bindings.size();
    Info.pBindings = Bindings.data();
    CHECK(vkCreateDescriptorSetLayout, Device, &Info, nullptr,
          &Layouts.emplace_back());
  }

  VkPushConstantRange Range = {VK_SHADER_STAGE_ALL, 0,
                               uint32_t(PushConstants.size())};
  VkPipelineLayoutCreateInfo Whole = STRUCTURE(PIPELINE_LAYOUT_CREATE_INFO);
  Whole.setLayoutCount = Layouts.size();
  Whole.pSetLayouts = Layouts.data();
  Whole.pushConstantRangeCount = Range.size != 0;
  Whole.pPushConstantRanges = &Range;
  CHECK(vkCreatePipelineLayout, Device, &Whole, nullptr, &Layout);
  if (Range.size)
    vkCmdPushConstants(Commands, Layout, Range.stageFlags, 0, Range.size,
                       PushConstants.data());

  VkDescriptorPoolCreateInfo Pool = STRUCTURE(DESCRIPTOR_POOL_CREATE_INFO);
  Pool.maxSets = Sets.size() + 1;
  Pool.poolSizeCount = Sizes.size();
  Pool.pPoolSizes = Sizes.data();
  VkDescriptorSetAllocateInfo One = STRUCTURE(DESCRIPTOR_SET_ALLOCATE_INFO);
  CHECK(vkCreateDescriptorPool, Device, &Pool, nullptr, &One.descriptorPool);
  One.descriptorSetCount = 1;
  for (uint32_t Set = 0; Set != Sets.size(); ++Set) {
    VkWriteDescriptorSet Write = STRUCTURE(WRITE_DESCRIPTOR_SET);
    One.pSetLayouts = &Layouts[Set];
    CHECK(vkAllocateDescriptorSets, Device, &One, &Write.dstSet);
    Write.descriptorCount = 1;
    for (const auto &[Number, Array] : Sets[Set]) {
      Write.dstBinding = Number;
      Write.dstArrayElement = 0;
      for (const Resource *R : Array) {
        Write.descriptorType = R->Type;
        Write.pImageInfo = &R->View;
        Write.pBufferInfo = &R->Buffer;
        vkUpdateDescriptorSets(Device, 1, &Write, 0, nullptr);
        ++Write.dstArrayElement;
      }
    }
    vkCmdBindDescriptorSets(Commands, Point, Layout, Set, 1, &Write.dstSet, 0,
                            nullptr);
  }
}

void Runner::dispatch() {
  bindDescriptors(VK_PIPELINE_BIND_POINT_COMPUTE);
  VkComputePipelineCreateInfo Info = STRUCTURE(COMPUTE_PIPELINE_CREATE_INFO);
  Info.stage = Stages.at(0);
  Info.layout = Layout;
  VkPipeline Pipeline;
  CHECK(vkCreateComputePipelines, Device, VK_NULL_HANDLE, 1, &Info, nullptr,
        &Pipeline);
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_COMPUTE, Pipeline);
  uint32_t Groups[] = {next(), next(), next()};
  vkCmdDispatch(Commands, Groups[0], Groups[1], Groups[2]);
}

VkPipeline Runner::createGraphicsPipeline(VkPrimitiveTopology Topology,
                                          VkRect2D Area) {
  VkPipelineVertexInputStateCreateInfo Input =
      STRUCTURE(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
  Input.vertexBindingDescriptionCount = VertexBuffers.size();
  Input.pVertexBindingDescriptions = VertexBuffers.data();
  Input.vertexAttributeDescriptionCount = Attributes.size();
  Input.pVertexAttributeDescriptions = Attributes.data();
  VkPipelineInputAssemblyStateCreateInfo Assembly =
      STRUCTURE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
  Assembly.topology = Topology;
  VkViewport View = {0, 0, float(Area.extent.width), float(Area.extent.height),
                     0, 1};
  VkPipelineViewportStateCreateInfo Views =
      STRUCTURE(PIPELINE_VIEWPORT_STATE_CREATE_INFO);
  Views.viewportCount = Views.scissorCount = 1;
  Views.pViewports = &View;
  Views.pScissors = &Area;
  VkPipelineRasterizationStateCreateInfo Raster =
      STRUCTURE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
  Raster.frontFace = VK_FRONT_FACE_CLOCKWISE;
  Raster.lineWidth = 1;
  VkPipelineMultisampleStateCreateInfo Samples =
      STRUCTURE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
  Samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;

  VkPipelineColorBlendAttachmentState Replace = {};
  Replace.colorWriteMask = 0xf;
  std::vector<VkPipelineColorBlendAttachmentState> Modes(Targets.size(),
                                                         Replace);
  std::vector<VkFormat> Formats;
  for (const Resource *Target : Targets)
    Formats.push_back(Target->Format);
  VkPipelineColorBlendStateCreateInfo Blend =
      STRUCTURE(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
  VkPipelineRenderingCreateInfo Rendering =
      STRUCTURE(PIPELINE_RENDERING_CREATE_INFO);
  Blend.attachmentCount = Rendering.colorAttachmentCount = Targets.size();
  Blend.pAttachments = Modes.data();
  Rendering.pColorAttachmentFormats = Formats.data();

  VkGraphicsPipelineCreateInfo Info = STRUCTURE(GRAPHICS_PIPELINE_CREATE_INFO);
  Info.pNext = &Rendering;
  Info.stageCount = Stages.size();
  Info.pStages = Stages.data();
  Info.pVertexInputState = &Input;
  Info.pInputAssemblyState = &Assembly;
  Info.pViewportState = &Views;
  Info.pRasterizationState = &Raster;
  Info.pMultisampleState = &Samples;
  Info.pColorBlendState = &Blend;
  Info.layout = Layout;
  VkPipeline Pipeline;
  CHECK(vkCreateGraphicsPipelines, Device, VK_NULL_HANDLE, 1, &Info, nullptr,
        &Pipeline);
  return Pipeline;
}

void Runner::draw() {
  bindDescriptors(VK_PIPELINE_BIND_POINT_GRAPHICS);
  VkRenderingInfo Rendering = STRUCTURE(RENDERING_INFO);
  Rendering.renderArea.extent = {1, 1};
  Rendering.layerCount = 1;
  std::vector<VkRenderingAttachmentInfo> Attachments;
  for (const Resource *Target : Targets) {
    Attachments.push_back(STRUCTURE(RENDERING_ATTACHMENT_INFO));
    Attachments.back().imageView = Target->View.imageView;
    Attachments.back().imageLayout = Target->View.imageLayout;
    VkExtent3D Size = Target->Region.imageExtent;
    Rendering.renderArea.extent = {Size.width, Size.height};
  }
  Rendering.colorAttachmentCount = Attachments.size();
  Rendering.pColorAttachments = Attachments.data();
  vkCmdBeginRendering(Commands, &Rendering);
  vkCmdBindPipeline(Commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                    createGraphicsPipeline(next<VkPrimitiveTopology>(),
                                           Rendering.renderArea));
  uint32_t Vertices = next(), Instances = next();
  vkCmdDraw(Commands, Vertices, Instances, 0, 0);
  vkCmdEndRendering(Commands);
}

void Runner::barrier() {
  VkMemoryBarrier All = STRUCTURE(MEMORY_BARRIER);
  All.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
  All.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  vkCmdPipelineBarrier(Commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &All, 0,
                       nullptr, 0, nullptr);
}

void Runner::finish() {
  barrier();
  for (const Resource &R : Resources)
    if (R.IsOutput && R.Image)
      vkCmdCopyImageToBuffer(Commands, R.Image, R.View.imageLayout,
                             R.Buffer.buffer, 1, &R.Region);
  CHECK(vkEndCommandBuffer, Commands);
  VkQueue Queue;
  vkGetDeviceQueue(Device, 0, 0, &Queue);
  VkSubmitInfo Submit = STRUCTURE(SUBMIT_INFO);
  Submit.commandBufferCount = 1;
  Submit.pCommandBuffers = &Commands;
  CHECK(vkQueueSubmit, Queue, 1, &Submit, VK_NULL_HANDLE);
  CHECK(vkQueueWaitIdle, Queue);

  for (const Resource &R : Resources) {
    if (!R.IsOutput)
      continue;
    std::string Line;
    for (size_t I = 0; I != R.Buffer.range; ++I)
      for (int Digit : {R.Mapped[I] >> 4, R.Mapped[I] & 15})
        Line += "0123456789abcdef"[Digit];
    std::cout << Line << std::endl;
  }
}

void Runner::runScript() {
  for (std::string Command; std::cin >> Command;) {
    if (Command == "shader") {
      addShader();
    } else if (Command == "buffer" || Command == "image") {
      addDescriptor(Command == "image");
    } else if (Command == "push") {
      PushConstants = nextData();
    } else if (Command == "attribute") {
      addAttribute();
    } else if (Command == "target") {
      Targets.push_back(&addImage(VK_IMAGE_VIEW_TYPE_2D,
                                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT));
      Targets.back()->IsOutput = true;
    } else if (Command == "dispatch" || Command == "draw") {
      barrier();
      Command == "draw" ? draw() : dispatch();
      return finish();
    } else {
      fail("unknown command " + Command);
    }
  }
  fail("the script neither dispatches nor draws");
}

int main() {
  std::ios::sync_with_stdio(false);
  Runner().runScript();
  // The driver's threads are still alive, so no destructor may run.
  std::_Exit(0);
}
