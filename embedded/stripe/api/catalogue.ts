import type Stripe from "stripe";
import { z } from "zod";
import type { Product } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { db, fresh, newId } from "../state.ts";
import { now } from "../time.ts";
import type { Served } from "../views.ts";
import { endpoint } from "./endpoint.ts";
import { percent, text } from "./parameters.ts";

export const productName = text.max(250);

const newProduct = z.strictObject({
  id: text.regex(/^[\w-]+$/).optional(),
  name: productName,
});

const newCoupon = z.strictObject({
  percent_off: percent.refine((off) => off > 0, "must be above 0"),
  duration: z.literal("once"),
  name: text.max(40).optional(),
});

const productView = ({ id, created, name }: Product): Served<Stripe.Product> => {
  return { id, object: "product", livemode: false, created, name, active: true };
};

export const catalogue = [
  endpoint("post", "/v1/products", newProduct, ({ id = newId("prod"), name }) => {
    if (db.products.find(id)) {
      throw new Refusal("Product already exists.", {
        code: "resource_already_exists",
        param: "id",
      });
    }
    return productView(db.products.save({ id, created: now(), name }));
  }),

  endpoint("post", "/v1/products/:id", z.strictObject({ name: productName }), ({ name }, id) =>
    productView(db.products.save({ ...db.products.get(id), name })),
  ),

  endpoint("post", "/v1/coupons", newCoupon, (params): Served<Stripe.Coupon> => {
    const { percent_off, duration, name = null } = params;
    const { id, created } = db.coupons.save({ ...fresh("co"), name, percentOff: percent_off });
    return { id, object: "coupon", livemode: false, created, name, percent_off, duration };
  }),
];
