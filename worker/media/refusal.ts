/** The file is at fault, so trying again cannot help. The message is for its creator to read. */
export class UnusableVideo extends Error {
  override name = "UnusableVideo";
}

export const REFUSALS = {
  empty: "This file is empty.",
  notVideo: "This file is not a video. Try an MP4, MOV, MKV or WebM file.",
  stillImage: "This file is not a video: it holds one still image.",
  noPicture: "This file has no picture. Upload a video, not only its sound.",
  damaged: "This file is damaged or incomplete. Export or copy it again, then upload it.",
  undecodable: "This file is damaged or incomplete, or its picture is in an unsupported format.",
  dolbyVision:
    "This video is in Dolby Vision profile 5, whose colours would come out green and purple here. Export it as HDR10, HLG or SDR, then upload it.",
};
