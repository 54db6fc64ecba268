import type { wearHeadset } from "./headset.js";

declare global {
  interface Window {
    IWER: any;
    headset: ReturnType<typeof wearHeadset>;
  }
}
