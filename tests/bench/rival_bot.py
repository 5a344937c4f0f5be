"""A bare discord.py bot that answers any message with a chess move and its picture. It keeps no record."""

import os
from io import BytesIO
from random import Random

import cairosvg
import chess
import chess.svg
import discord
from yarl import URL

discord.http.Route.BASE = os.environ["DMHOST_DISCORD_API"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(discord.http.Route.BASE).with_scheme("ws").with_path("/gateway")
client = discord.Client(intents=discord.Intents(guilds=True, guild_messages=True, message_content=True))
board, random = chess.Board(), Random(1)


@client.event
async def on_ready():
    print("ready", flush=True)


@client.event
async def on_message(message):
    if message.author != client.user:
        board.push(move := random.choice(list(board.legal_moves)))
        png = cairosvg.svg2png(chess.svg.board(board, lastmove=move, size=1000))
        await message.channel.send(str(move), file=discord.File(BytesIO(png), "board.png"))


client.run(os.environ["DMHOST_DISCORD_TOKEN"], log_handler=None)
